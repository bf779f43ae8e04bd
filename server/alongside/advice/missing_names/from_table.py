"""Proposes imports for a name that the language's own table lists."""

from typing import NamedTuple

from alongside.advice.context import Context
from alongside.advice.missing_names.confidence import is_distinctive
from alongside.advice.missing_names.proposal import Confidence, Proposal
from alongside.source.imports import Import
from alongside.source.language import Match, NameProvider
from alongside.source.source import Unbound
from alongside.source.words import subtokens


class _Option(NamedTuple):
    """`files` counts the project's other files that import the provider's module."""

    provider: NameProvider
    library: int | None
    files: int
    is_available: bool


def propose_from_table(
    context: Context, use: Unbound, providers: list[NameProvider]
) -> list[Proposal]:
    """Return the providers' imports, each weighted `(1 + project files) / (1 + table place)`."""
    options = [
        option
        for option in (_option(context, provider) for provider in providers)
        if not context.is_first_party(option.provider.statement.module)
        if option.is_available or option.library not in context.preferences.ignored
    ]
    for provider, library, _, is_available in options:
        if provider.match is Match.EXACT:
            is_sure = is_available or is_distinctive(use.name)
            return [Proposal(provider.statement, library, 1.0, _confidence(is_sure), is_available)]
    if _has_already(context, providers):
        return []
    # A namespace that the table lacks may hold a `Color` or a `Path` of its own.
    unlisted = [
        module
        for module in _opened(context)
        if not context.language.listed_names(module) and not context.is_first_party(module)
    ]
    has_unlisted, is_method = bool(unlisted), use.called and not use.type_position
    if not is_method and _seems_to_have(unlisted, use.name):
        options = [option for option in options if option.files]
    options = [o for o in options if _is_plausible(context, o, is_method, has_unlisted)]
    if use.attributes and any(option.provider.match for option in options):
        options = [option for option in options if option.provider.match or option.files]
    options = [option for option in options if option.is_available] or options
    proposals = []
    for place, (provider, library, files, is_available) in enumerate(options):
        # Only a compiler knows an object's own methods, or the properties that a class inherits.
        is_clear = bool(provider.match) or (use.type_position and not has_unlisted)
        is_clear &= not _seems_to_have(unlisted, use.name)
        confidence = _confidence(is_available and is_clear and not is_method)
        statement = provider.statement
        if _makes_ambiguous(context, statement.module, unlisted):
            if use.generic or is_method:
                continue  # No alias can stand for a generic type or a method.
            listed = context.language.listed_names(statement.module)
            name = next((name for name in provider.other_names if name in listed), use.name)
            statement = Import(f"{statement.module}.{name}", "", use.name)
        weight = (1 + files) / (1 + place)
        proposals.append(Proposal(statement, library, weight, confidence, is_available))
    return proposals


def _opened(context: Context) -> frozenset[str]:
    """Return the namespaces whose names the file has."""
    imports = context.inputs.usage.imports
    return _implicit_imports(context).union(i.module for i in imports if not i.alias)


def _seems_to_have(namespaces: list[str], name: str) -> bool:
    """Return whether a namespace is named for the type, as `Archives.Zip` is for `ZipArchive`."""
    words = set(subtokens(name))
    return len(words) > 1 and any(
        words <= {form for word in subtokens(each) for form in (word, word.removesuffix("s"))}
        for each in namespaces
    )


def _makes_ambiguous(context: Context, namespace: str, unlisted: list[str]) -> bool:
    """Return whether the namespace has a type that the file uses and gets from somewhere else."""
    language, source, project = context.language, context.source, context.project
    taken = {name for each in _opened(context) for name in language.listed_names(each)}
    return source is not None and any(
        source.uses_type(name)
        for name in language.listed_names(namespace)
        if name in taken
        or (project and project.has_own_name(name))
        or (unlisted and name in source.text and _seems_to_have(unlisted, name))
    )


def _confidence(is_sure: bool) -> Confidence:
    return Confidence.SURE if is_sure else Confidence.OFFER


def _option(context: Context, provider: NameProvider) -> _Option:
    catalogue, project, module = context.model.catalogue, context.project, provider.statement.module
    library = catalogue.find(module)
    files = context.project_bindings("").get(Import(module), 0)
    package = None if library is None else catalogue.library(library).package
    is_available = (
        provider.is_standard
        or files > 0
        or library in context.rankings.in_use
        or bool(project and project.has_transitively(package or module))
    )
    return _Option(provider, library, files, is_available)


def _implicit_imports(context: Context) -> frozenset[str]:
    return context.project.open_namespaces if context.project else frozenset()


def _has_already(context: Context, providers: list[NameProvider]) -> bool:
    """Return whether every file imports a provider, or the project has such a name of its own."""
    if any(provider.statement.module in _implicit_imports(context) for provider in providers):
        return True
    project = context.project
    names = {name for each in providers for name in (each.statement.name, *each.other_names)}
    return project is not None and any(
        project.has_own_name(name) or project.defines("", name, context.path) for name in names
    )


def _is_plausible(context: Context, option: _Option, is_method: bool, has_unlisted: bool) -> bool:
    provider, library, files, is_available = option
    if is_available:
        is_likely = files > 0 if provider.is_standard else not is_method
        return bool(provider.match) or is_likely or not has_unlisted
    return bool(provider.match and (library is None or context.model.catalogue.advisable[library]))
