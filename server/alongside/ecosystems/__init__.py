"""The languages that Alongside reads. Importing this is cheap: grammars load on first use."""

from pathlib import PurePath

from alongside.ecosystems.csharp import CSharp
from alongside.ecosystems.java import Java
from alongside.ecosystems.javascript import JavaScript
from alongside.ecosystems.php import Php
from alongside.ecosystems.python import Python
from alongside.ecosystems.ruby import Ruby
from alongside.source.language import Language

LANGUAGES: tuple[Language, ...] = (Python(), JavaScript(), Java(), CSharp(), Php(), Ruby())

BY_NAME = {language.name: language for language in LANGUAGES}
_BY_SUFFIX = {suffix: language for language in LANGUAGES for suffix in language.suffixes}
_BY_ID = {name: language for language in LANGUAGES for name in language.editor_ids}


def language_named(name: str) -> Language | None:
    return BY_NAME.get(name.lower())


def language_of(path: PurePath) -> Language | None:
    return _BY_SUFFIX.get(path.suffix.lower())


def language_for_id(editor_id: str) -> Language | None:
    """The language of a buffer that an editor calls, say, "typescriptreact"."""
    return _BY_ID.get(editor_id)


def language_meant(word: str) -> Language | None:
    """By its name, an editor's id or a suffix, as people type it: "TypeScript" or "ts"."""
    word = word.lower()
    return BY_NAME.get(word) or _BY_ID.get(word) or _BY_SUFFIX.get(f".{word}")
