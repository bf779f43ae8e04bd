"""One small project a language, for the contract that all of them keep. See `samples/`."""

import tomllib
from pathlib import Path
from typing import NamedTuple

import pytest
from support.files import write_files

from alongside.ecosystems import LANGUAGES
from alongside.source.language import Language


class Sample(NamedTuple):
    """The source imports `library`, whose `package` is declared, and the project's `own` module.

    It uses the name `missing`, which `wanted` gives. The line that imports that is between « and »,
    and the manifest lacks `wanted_package`.
    """

    language: Language
    file: str
    source: str
    library: str
    package: str
    own: str
    word: str
    """A word of the code."""
    missing: str
    wanted: str
    wanted_package: str
    typing: str
    """The line that imports `wanted`, half typed."""
    purpose: str
    """What somebody would search for to find `wanted`."""
    manifest: str
    manifest_typing: str
    """The manifest with `wanted_package` half typed."""
    files: dict[str, str]

    def normalised(self, *packages):
        return set(map(self.language.normalise_package, packages))

    def with_line(self, line):
        before, _, after = self.source.replace("»", "«").split("«")
        return before + line + after

    @property
    def whole(self):
        return self.source.replace("«", "").replace("»", "")

    @property
    def lacking(self):
        return self.with_line("")

    def parse(self, text):
        return self.language.parse(text, Path(self.file).suffix)

    def write(self, folder, text):
        """Write the project with `text` as its source file, and return that file's path."""
        return write_files(folder, self.files | {self.file: text}) / self.file


def _read(language):
    path = Path(__file__).with_name("samples") / f"{language.name}.toml"
    return Sample(language, **tomllib.loads(path.read_text(encoding="utf-8")))


SAMPLES = [_read(language) for language in LANGUAGES]

every_language = pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample.language.name)
