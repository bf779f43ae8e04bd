"""Every function of the Python API, in a process that has called it before."""

from contextlib import chdir

from benchmarks.speed.editor import NEEDS
from benchmarks.speed.samples import SIZES, Sample
from benchmarks.speed.timing import SCALES, Action, Setting, Table, medians

from alongside import api

_ROUNDS = 5


def run(setting: Setting) -> None:
    table = Table(f"In Python, in milliseconds: {SIZES}")
    for language in setting.languages:
        for scale in SCALES:
            sample = Sample(setting.scratch / f"{language}{scale}", language, scale)
            with chdir(sample.folder):
                table.add_times(language, medians(_calls(sample, scale), _ROUNDS))
    table.show()


def _calls(sample: Sample, scale: int) -> dict[str, Action]:
    names, more = sample.names, {"language": sample.language, "count": 10 * scale}
    return {
        "`suggest(path)`": lambda _: api.suggest(sample.file, **more),
        "`suggest(using=…)`": lambda turn: api.suggest(using=names[turn:][: 3 * scale], **more),
        "`search`": lambda turn: api.search(NEEDS[turn % len(NEEDS)], **more),
        "`explain`": lambda turn: api.explain(names[turn], **more),
        "`alternatives`": lambda turn: api.alternatives(names[turn], **more),
        "`analogy`": lambda turn: api.analogy(*names[turn:][:3], **more),
    }
