"""Writes a project of any size in any language, from a seed and the catalogue's own imports."""

import os
import tomllib
from collections.abc import Iterator
from functools import cache
from itertools import accumulate, islice
from pathlib import Path
from random import Random
from string import Template

from benchmarks.speed.keys import Place, Places
from benchmarks.speed.timing import SCALES, Setting

from alongside.model.store import load_model
from alongside.source.words import subtokens

FILES, LINES, DEPENDENCIES = 100, 300, 20
"""A project of the usual size."""
VETTED = 3
SIZES = f"{FILES} files, {LINES} lines and {DEPENDENCIES} dependencies / ten times each"

_FORMS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
_CURSOR = "‸"
_LIBRARIES = 300
_BLOCKS = 1000
_BLOCKS_A_FILE = 14  # Which makes about 5 kB.
_LIBRARIES_A_FILE, _OWN_IMPORTS_A_FILE = 5, 3
_FILES_A_HANDMADE = 25
_LONG_AGO = 1_700_000_000, 1_700_000_000  # Nothing is cached of a file that has only just changed.


class Sample:
    """`file` is the one to edit. `rare` is a library that the last file alone imports.

    `packages` are some that the project does not declare.
    """

    def __init__(
        self, folder: Path, language: str, scale: int = 1, files: int = 0, seed: int = 0
    ) -> None:
        self.folder, self.language, self.scale = folder, language, scale
        self._forms = forms = _FORMS[language]
        self._chance = Random(seed)
        catalogue = load_model(language).catalogue
        self._words, self._word_weights = _words(language)
        self._blocks = [self._fill("block", 0) for _ in range(_BLOCKS)]

        living = (
            (catalogue.advisable & catalogue.importable & catalogue.is_main).nonzero()[0].tolist()
        )
        usual = {
            i: found[0] for i in living[: 2 * _LIBRARIES] if (found := catalogue.usual_imports(i))
        }
        ids = [*islice(usual, _LIBRARIES - 1)]
        later = islice(usual, len(ids), None)
        rare = next(i for i in later if len(catalogue.library(i).providers) == 1)
        self.names, self.rare = [catalogue.names[i] for i in ids], catalogue.names[rare]
        self.statements = [catalogue.language.render(usual[i]) for i in ids]
        self._statement_weights = _zipf(len(ids))

        count = files or FILES * scale
        for number in range(1, count):
            extra = [catalogue.language.render(usual[rare])] * (number == count - 1)
            self._write(self._fill("path", number), self._source(number, count, extra))
        if "marker" in forms:
            self._write(forms["marker"], "")
        self.file = folder / self._fill("path", 0)
        self.places = self._write_edited(LINES * scale)
        packages = dict.fromkeys(filter(None, (catalogue.library(i).package for i in ids)))
        self.packages = [*packages][::-1][: VETTED * scale]
        entries = (self._fill("entry", 0, package=p) for p in packages)
        text = self._fill(
            "dependencies", 0, entries="\n".join(islice(entries, DEPENDENCIES * scale))
        )
        self.comment = forms.get("comment", "//")
        self.manifest, self.in_manifest = self._write(forms["manifest"], text), _cursors(text)[0]
        for place, _, _ in os.walk(folder):
            os.utime(place, _LONG_AGO)

    def _source(self, number: int, count: int, extra: list[str]) -> str:
        chance = self._chance
        used = chance.choices(
            self.statements, cum_weights=self._statement_weights, k=_LIBRARIES_A_FILE
        )
        own = [self._fill("own", chance.randrange(count)) for _ in range(_OWN_IMPORTS_A_FILE)]
        imports = "\n".join(dict.fromkeys([*used, *extra, *own]))
        blocks = "".join(chance.sample(self._blocks, _BLOCKS_A_FILE))
        if number % _FILES_A_HANDMADE == 0:
            blocks += self._forms["handmade"]
        return self._fill("source", number, imports=imports, blocks=blocks)

    def _write_edited(self, lines: int) -> Places:
        forms = self._forms
        blocks = self._blocks[: lines // forms["block"].count("\n")]
        imports = "\n".join([forms["imported"], *self.statements[-3:], forms["typing"], ""])
        blocks += forms["handmade"], forms["missing"]
        text = self._fill("source", 0, imports=imports, blocks="".join(blocks))
        self._write(self.file, text)
        imported, typing, *others, missing = _cursors(text)
        return Places(typing, imported, others[len(others) // 2], missing)

    def _fill(self, form: str, number: int, **parts: str) -> str:
        words = self._chance.choices(self._words, cum_weights=self._word_weights, k=8)
        names = {key: f"{words.pop()}_{words.pop()}" for key in "abcd"}
        place = {"area": f"area{number // 500}", "part": f"part{number // 10 % 50}"}
        return Template(self._forms[form]).substitute(names | place | parts, unit=f"Unit{number}")

    def _write(self, name: str | Path, text: str) -> Path:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text.replace(_CURSOR, ""), encoding="utf-8")
        os.utime(path, _LONG_AGO)
        return path


def samples(setting: Setting) -> Iterator[Sample]:
    """Yield a project of each size in each language. All parts share these, and change no file."""
    for language in setting.languages:
        for scale in SCALES:
            yield _shared(setting.scratch / f"{language}-{scale}", language, scale)


_shared = cache(Sample)


@cache
def _words(language: str) -> tuple[list[str], list[float]]:
    names = load_model(language).catalogue.names
    words = [*dict.fromkeys(word for name in names for word in subtokens(name))]
    return words, _zipf(len(words))


def _zipf(count: int) -> list[float]:
    return [*accumulate(1 / rank for rank in range(1, count + 1))]


def _cursors(text: str) -> list[Place]:
    lines = enumerate(text.split("\n"))
    return [(number, line.index(_CURSOR)) for number, line in lines if _CURSOR in line]
