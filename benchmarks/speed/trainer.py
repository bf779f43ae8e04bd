"""Every command of the trainer, as a whole process, on generated repositories."""

import sys
from pathlib import Path

from benchmarks.speed.samples import Sample
from benchmarks.speed.timing import SCALES, Setting, Table, run_command, timed

_REPOSITORIES, _FILES = 50, 6
_STEPS = 10
_EVERY_LIBRARY = "--relevant-reuse", "2", "--relevant-share", "1"


def run(setting: Setting) -> None:
    title = f"{_REPOSITORIES * _FILES} files and {_STEPS} steps of training / ten times each"
    table = Table(f"The trainer, in seconds: {title}")
    for language in setting.languages:
        for scale in SCALES:
            folder = setting.scratch / f"{language}{scale}"
            for seed in range(_REPOSITORIES):
                sample = Sample(
                    folder / f"code/team{seed}", language, files=_FILES * scale, seed=seed
                )
                (sample.folder / ".git").mkdir()
            commands = {"`extract`": ("extract", "code", "--out", "corpus")}
            if language == "python":  # The other commands work on tables, alike in all languages.
                _add_private_library(folder / "code")
                commands |= _on_corpus(language, sample.folder, _STEPS * scale)
            for row, words in commands.items():
                table.add(row, language, timed(_train, folder, words))
    table.show()


def _add_private_library(code: Path) -> None:
    for project in code.iterdir():
        (project / "main.py").write_text(f"import flask, house_kit\nhouse_kit.{project.name}()\n")
        with (project / "requirements.txt").open("a") as manifest:
            manifest.write("house-kit\n")


def _on_corpus(language: str, project: Path, steps: int) -> dict[str, tuple[str, ...]]:
    fit = "fit", "corpus", "--language", language, "--steps", str(steps), "--out"
    return {
        "`stats`": ("stats", "corpus", "--out", "report.html"),
        "`fit`": (*fit, "new.pack"),
        "`fit --method import2vec`": (
            *fit,
            "paper.pack",
            "--method",
            "import2vec",
            *_EVERY_LIBRARY,
        ),
        "`fit --from default`": (*fit, "team.pack", "--from", "default"),
        "`evaluate`": ("evaluate", "corpus", "--pack", "new.pack"),
        "`publish`": ("publish", "team.pack", "--out", "site"),
        "`similar`": ("similar", str(project), "--corpus", "corpus"),
        "`identifiers fit`": ("identifiers", "fit", "code", "--out", "code.vectors"),
    }


def _train(folder: Path, words: tuple[str, ...]) -> None:
    run_command(sys.executable, "-m", "alongside_trainer", *words, folder=folder)
