"""The command line, as whole processes."""

import shutil
from functools import partial

from benchmarks.speed.samples import SIZES, Sample, samples
from benchmarks.speed.timing import ALONGSIDE, Setting, Table, run_command, timed

from alongside.home import cache_folder


def run(setting: Setting) -> None:
    table = Table(f"On the command line, in milliseconds: {SIZES}")
    for sample in samples(setting):
        shutil.rmtree(cache_folder(), ignore_errors=True)
        commands = _commands(sample)
        if sample.language == setting.languages[0]:
            commands |= _rarer_commands(sample)
        for row, words in commands.items():
            seconds = timed(partial(run_command, folder=sample.folder), ALONGSIDE, *words)
            table.add_times(sample.language, {row: seconds})
    table.show()


def _commands(sample: Sample) -> dict[str, tuple[object, ...]]:
    """The larger size also has ten times the packages and the answers."""
    more = "--language", sample.language, "-n", str(10 * sample.scale)
    return {
        "`suggest`, the first time": ("suggest",),
        "`suggest`": ("suggest",),
        "`search`": ("search", "read excel files", *more),
        "`vet`": ("vet", *sample.packages),
        "`check`, the first time": ("check",),
        "`check`": ("check",),
    }


def _rarer_commands(sample: Sample) -> dict[str, tuple[object, ...]]:
    language, scale, pack = sample.language, sample.scale, sample.folder.with_suffix(".pack")
    more = "--language", language, "-n", str(10 * scale)
    return {
        "`vet --command`, with no install": ("vet", "--command", "git status; " * scale),
        "`suggest FILE`": ("suggest", sample.file, *more),
        "`suggest --with`": ("suggest", "--with", ",".join(sample.names[: 3 * scale]), *more),
        "`explain`": ("explain", sample.names[0], *more),
        "`alternatives`": ("alternatives", sample.names[0], *more),
        "`analogy`": ("analogy", *sample.names[:3], *more),
        "`map`": ("map", "--out", sample.folder.with_suffix(".html"), *more),
        "`models export`": ("models", "export", language, "--out", pack),
        "`models import`": ("models", "import", pack),
        "`models remove`": ("models", "remove", language),
    }
