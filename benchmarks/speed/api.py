"""Every function of the Python API, in a process that has called it before."""

from contextlib import chdir

from benchmarks.speed.editor import NEEDS, require_handmade
from benchmarks.speed.samples import SIZES, Sample, samples
from benchmarks.speed.timing import Action, Setting, Table, medians

from alongside import api

_ROUNDS = 3


def run(setting: Setting) -> None:
    table = Table(f"In Python, in milliseconds: {SIZES}")
    for sample in samples(setting):
        with chdir(sample.folder):
            require_handmade(sample, [row.kind for row in api.suggest(sample.folder)])
            table.add_times(sample.language, medians(_calls(sample), _ROUNDS, warm_up=1))
    table.show()


def _calls(sample: Sample) -> dict[str, Action]:
    scale = sample.scale
    names, more = sample.names, {"language": sample.language, "count": 10 * scale}
    return {
        "`suggest(file)`": lambda _: api.suggest(sample.file, **more),
        "`suggest(folder)`": lambda _: api.suggest(sample.folder),
        "`vet`": lambda _: api.vet(sample.packages),
        "`suggest(using=…)`": lambda turn: api.suggest(using=names[turn:][: 3 * scale], **more),
        "`search`": lambda turn: api.search(NEEDS[turn % len(NEEDS)], **more),
        "`explain`": lambda turn: api.explain(names[turn], **more),
        "`alternatives`": lambda turn: api.alternatives(names[turn], **more),
        "`analogy`": lambda turn: api.analogy(*names[turn:][:3], **more),
    }
