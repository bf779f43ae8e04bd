"""From names or a command line to the contexts in which their packages are vetted."""

from collections.abc import Sequence
from pathlib import Path

from alongside.advice.context import Context
from alongside.advice.installs import install_syntax, installs_in
from alongside.advice.vet import Vetting, vet
from alongside.api.language_choice import language_of_packages
from alongside.api.places import Note, QuestionError, context_of_manifests
from alongside.source.language import Language


def vet_names(
    names: Sequence[str], path: Path, language: Language | None, note: Note
) -> list[Vetting]:
    """Return the verdicts on packages that may be written with versions."""
    if not names or not all(name.strip() for name in names):
        raise QuestionError("name a package to vet")
    language = language or language_of_packages(names, path, note)
    packages = [install_syntax(language).package_in(name) or name.strip() for name in names]
    return vet(context_of_manifests(path, language, note), packages)


def vet_command(line: str, path: Path, note: Note) -> list[Vetting]:
    """Return the verdicts on all that a command line would install, if run at `path`."""
    folder = path if path.is_dir() else path.parent
    try:
        installs = [*installs_in(line, folder)]
    except ValueError as error:
        raise QuestionError(f"cannot read the command: {error}") from error
    found = []
    for language, packages, place, is_dependency in installs:
        # The same line may first make the folder.
        nearest = next(each for each in (place, *place.parents) if each.exists())
        context = context_of_manifests(nearest, language, note)
        is_added = is_dependency and nearest == place
        found += vet(context if is_added else _without_stack(context), packages)
    return found


def _without_stack(context: Context) -> Context:
    return context._replace(inputs=context.inputs._replace(declared=frozenset()))
