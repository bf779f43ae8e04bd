"""`alongside models`"""

from argparse import Namespace
from collections.abc import Iterable
from typing import NamedTuple

from alongside.atomic import write_atomically
from alongside.cli.output import CommandError, note, print_json, print_table, printable
from alongside.distribution import installation, setting
from alongside.distribution.installation import ModelChange
from alongside.distribution.sources import source_named
from alongside.ecosystems import LANGUAGES
from alongside.model.pack import PackError
from alongside.model.store import installed_pack, open_model, shipped_pack
from alongside.model.validation import read_checked_pack

_NAMED_LOSSES = 20


class _Listed(NamedTuple):
    """A pack that cannot be used has a `problem`, and nothing is known of what it holds.

    `outdated` says that the shipped model is newer than the one that the pack was tuned from.
    """

    language: str
    source: str
    origin: str | None = None
    date: str | None = None
    path: str | None = None
    method: str | None = None
    libraries: int | None = None
    private: list[str] | None = None
    problem: str | None = None
    outdated: bool = False


def run(arguments: Namespace) -> int:
    actions = {
        "list": _list,
        "pull": _pull,
        "update": _update,
        "source": _source,
        "import": _import,
        "export": _export,
        "remove": _remove,
    }
    actions[arguments.action](arguments)
    return 0


def _list(arguments: Namespace) -> None:
    listed = [_describe(language.name) for language in LANGUAGES]
    if arguments.json:
        print_json(listed)
        return
    rows = [("LANGUAGE", "SOURCE", "METHOD", "LIBRARIES", "PRIVATE", "FROM")]
    for each in listed:
        method = each.method or ("unusable" if each.problem else "")
        counts = f"{each.libraries or 0:,}", f"{len(each.private or ()):,}"
        origin = f"{each.origin} on {each.date}" if each.origin else each.path or ""
        rows.append((each.language, each.source, method, *counts, origin))
    print_table(rows)
    for each in listed:
        if each.outdated:
            print(_update_advice(each.language))
    for problem in filter(None, (each.problem for each in listed)):
        note(problem)


def _describe(language: str) -> _Listed:
    if (path := installed_pack(language)).exists():
        noted = installation.origin_of(language)
        listed = _Listed(language, noted.source, noted.origin, noted.date, str(path))
    elif (path := shipped_pack(language)).exists():
        listed = _Listed(language, "shipped", path=str(path))
    else:
        return _Listed(language, "none")
    try:
        pack, model = open_model(language)
    except PackError as error:
        return listed._replace(problem=str(error))
    return listed._replace(
        method=pack.header["method"],
        libraries=len(model.catalogue),
        private=installation.private_libraries(model),
        outdated=installation.has_update(pack),
    )


def _update_advice(language: str) -> str:
    return (
        f"The shipped {language} model is newer than the one that this pack was tuned from. "
        f"To use it with your private libraries, run: alongside models update {language}"
    )


def _update(arguments: Namespace) -> None:
    changes = []
    for language in [arguments.language] if arguments.language else LANGUAGES:
        if installed_pack(language.name).exists():
            with installation.exclusively(language.name):
                changes.append(change := installation.update(language.name))
            if change.changed and not arguments.json:
                print(f"Moved your private libraries to the newer {language.name} model.")
                if change.lost:
                    print(printable(f"It knows these as public ones: {', '.join(change.lost)}."))
    if arguments.json:
        print_json(changes)
    elif not any(change.changed for change in changes):
        print("There is nothing to update: no team's pack was tuned from an older model.")


def _pull(arguments: Namespace) -> None:
    from alongside.distribution.pull import pull

    source = setting.stored_source() if arguments.source is None else source_named(arguments.source)
    if source is None:
        raise CommandError(
            "no source of models is set, and there is no public one: "
            "add --from SOURCE, or run `alongside models source SOURCE` once"
        )
    language = arguments.language and arguments.language.name
    _report(pull(source, language, arguments.timeout), arguments.json)


def _source(arguments: Namespace) -> None:
    if arguments.unset:
        setting.forget_source()
    elif arguments.source is not None:
        setting.store_source(arguments.source)
    source = setting.stored_source()
    print(printable(source.name) if source else "No source of models is set.")


def _import(arguments: Namespace) -> None:
    pack = read_checked_pack(arguments.file)
    with installation.exclusively(pack.header["language"]):
        change = installation.install(pack, "imported", str(arguments.file.absolute()))
    _report([change], arguments.json)


def _export(arguments: Namespace) -> None:
    language = arguments.language.name
    write_atomically(arguments.out, open_model(language)[0].content)
    print(f"Wrote the {language} model to {arguments.out}.")


def _remove(arguments: Namespace) -> None:
    with installation.exclusively(arguments.language.name):
        change = installation.uninstall(arguments.language.name)
    _report([change], arguments.json)


def _report(changes: Iterable[ModelChange], as_json: bool) -> None:
    """Print each change as it is made, since a later one may fail."""
    if as_json:
        print_json(list(changes))
        return
    for language, changed, origin, lost in changes:
        if not changed:
            line = f"The {language} model is up to date with {origin}."
        elif origin:
            line = f"Installed the {language} model from {origin}."
        else:
            line = f"Removed the installed {language} model, to go back to the shipped one."
        print(printable(line), flush=True)
        if lost:
            more = f" and {rest:,} more" if (rest := len(lost[_NAMED_LOSSES:])) else ""
            names = ", ".join(lost[:_NAMED_LOSSES])
            print(printable(f"These private libraries are no longer known: {names}{more}."))
        if _describe(language).outdated:
            print(_update_advice(language))
