"""`alongside models`"""

from argparse import Namespace
from typing import NamedTuple

from alongside.atomic import write_atomically
from alongside.cli.output import CommandError, note, print_json, print_table
from alongside.languages import LANGUAGES
from alongside.model.pack import PackError
from alongside.model.store import installed_pack, open_model, shipped_pack
from alongside.model.validation import read_checked_pack

_RESTART = "Restart the language server in any editor that is open."


class _Listed(NamedTuple):
    """A pack that cannot be used has a `problem`, and nothing else is known of it."""

    language: str
    source: str
    path: str
    method: str | None = None
    libraries: int | None = None
    private: list[str] | None = None
    problem: str | None = None


def run(arguments: Namespace) -> int:
    actions = {"list": _list, "import": _import, "export": _export, "remove": _remove}
    actions[arguments.action](arguments)
    return 0


def _list(arguments: Namespace) -> None:
    listed = [_describe(language.name) for language in LANGUAGES]
    if arguments.json:
        print_json(listed)
        return
    rows = [("LANGUAGE", "SOURCE", "METHOD", "LIBRARIES", "PRIVATE", "FILE")]
    for each in listed:
        counts = f"{each.libraries or 0:,}", f"{len(each.private or ()):,}"
        rows.append((each.language, each.source, each.method or "unusable", *counts, each.path))
    print_table(rows)
    for problem in filter(None, (each.problem for each in listed)):
        note(problem)


def _describe(language: str) -> _Listed:
    if (path := installed_pack(language)).exists():
        listed = _Listed(language, "imported", str(path))
    else:
        listed = _Listed(language, "shipped", str(shipped_pack(language)))
    try:
        pack, model = open_model(language)
    except PackError as error:
        return listed._replace(problem=str(error))
    names = model.catalogue.names
    private = [names[library] for library in model.catalogue.private.nonzero()[0]]
    return listed._replace(method=pack.header["method"], libraries=len(names), private=private)


def _import(arguments: Namespace) -> None:
    pack = read_checked_pack(arguments.file)
    language = pack.header["language"]
    path = installed_pack(language)
    # A team's pack holds names from its code, so it is no one else's to read.
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    write_atomically(path, pack.content)
    print(f"Installed {arguments.file} as the {language} model. {_RESTART}")


def _export(arguments: Namespace) -> None:
    language = arguments.language.name
    write_atomically(arguments.out, open_model(language)[0].content)
    print(f"Wrote the {language} model to {arguments.out}.")


def _remove(arguments: Namespace) -> None:
    language = arguments.language.name
    path = installed_pack(language)
    if not path.exists():
        raise CommandError(f"no {language} model has been imported, and the shipped one stays")
    path.unlink()
    print(f"Removed the imported {language} model, so the shipped one is in use. {_RESTART}")
