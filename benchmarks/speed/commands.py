"""Every command of the command line, as a whole process."""

from functools import partial

from benchmarks.speed.samples import SIZES, Sample
from benchmarks.speed.timing import ALONGSIDE, SCALES, Setting, Table, run_command, timed

_RUNS = 2


def run(setting: Setting) -> None:
    table = Table(f"On the command line, in milliseconds: {SIZES}")
    for language in setting.languages:
        for scale in SCALES:
            sample = Sample(setting.scratch / f"{language}{scale}", language, scale)
            alongside = partial(run_command, ALONGSIDE, folder=sample.folder)
            times = {"`suggest FILE`, the first time": timed(alongside, "suggest", sample.file)}
            for row, words in _commands(sample, scale).items():
                times[row] = min(timed(alongside, *words) for _ in range(_RUNS))
            times["`check`"] = timed(alongside, "check")
            table.add_times(language, times)
        pack = setting.scratch / "exported.pack"
        for row, words in {
            "`models export`": ("export", language, "--out", pack),
            "`models import`": ("import", pack),
            "`models remove`": ("remove", language),
        }.items():
            table.add_times(language, {row: timed(alongside, "models", *words)})
    table.show()


def _commands(sample: Sample, scale: int) -> dict[str, tuple[object, ...]]:
    """The larger size also has ten times the libraries and the answers."""
    more = "--language", sample.language, "-n", str(10 * scale)
    return {
        "`suggest FILE`": ("suggest", sample.file, *more),
        "`suggest --with`": ("suggest", "--with", ",".join(sample.names[: 3 * scale]), *more),
        "`search`": ("search", "read excel files", *more),
        "`explain`": ("explain", sample.names[0], *more),
        "`alternatives`": ("alternatives", sample.names[0], *more),
        "`analogy`": ("analogy", *sample.names[:3], *more),
        "`map`": ("map", "--out", sample.folder.with_suffix(".html"), *more),
    }
