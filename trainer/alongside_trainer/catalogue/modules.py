"""Finds packages' modules in lock files and in descriptions, where the corpus shows none."""

from collections import defaultdict
from collections.abc import Iterable

from alongside.model.catalogue import NO_DEFAULT
from alongside.model.metadata import Role
from alongside.source.language import Language
from alongside_trainer.catalogue.corrections import Corrections
from alongside_trainer.catalogue.entries import Providers, default_of, fixed_status
from alongside_trainer.catalogue.facts import Facts
from alongside_trainer.catalogue.naming import Naming
from alongside_trainer.catalogue.package_status import PackageStatus

_LEAST_LOCKED = 2
"""One repository may have locked a fork, so its word is only a claim for the vote."""
_CLEAR_LEAD = 3
_IMPORTERS_TO_REFUTE = 2


def locked_providers(facts: Facts, corrections: Corrections, language: Language) -> Providers:
    """Return the corrections' providers, with the namespaces that several lock files give."""
    claimants = defaultdict(list)
    for package, locked in facts.locked.items():
        for namespace in locked.namespaces:
            claimants[namespace].append((locked.locked * (package not in facts.retired), package))
    providers = dict(corrections.providers)
    for namespace, found in sorted(claimants.items()):
        counts, packages = zip(*sorted(found, reverse=True), strict=True)
        names = language.library_names(namespace)
        if namespace in providers:
            known = providers[namespace] or [NO_DEFAULT]
            providers[namespace] = [*dict.fromkeys([*known, *packages])]
        elif counts[0] >= _LEAST_LOCKED and names and corrections.local.isdisjoint(names):
            if namespace in corrections.namespaces or _is_vendor(namespace, facts.releases):
                continue
            is_clear = counts[0] >= _CLEAR_LEAD * max(counts[1:], default=0)
            # The package around it provides the namespace too, unless this is a plug-in for that.
            around = next((providers[name] for name in names[1:] if name in providers), [])
            others = [package for package in around if package not in (NO_DEFAULT, *packages)]
            if not {*others}.isdisjoint(facts.locked[packages[0]].requires):
                others = []
            providers[namespace] = [*[NO_DEFAULT] * (not is_clear), *packages, *others]
    return providers


def _is_vendor(namespace: str, packages: Iterable[str]) -> bool:
    """Return whether it is only the name of a vendor, whose other packages it would claim."""
    prefix = f"{namespace.lower()}/"
    return namespace.isalnum() and sum(p.startswith(prefix) for p in packages) > 1


def described_providers(
    language: Language, naming: Naming, providers: Providers, statuses: PackageStatus
) -> Providers:
    """Return the modules that descriptions give for packages that have none in `providers`.

    A wrong package is a security fault, so a module must be free, named like its package, and
    not what the corpus shows to be something else.
    """
    has_module = {
        default_of(found) for name, found in providers.items() if language.library_names(name)
    }
    claimants = defaultdict(list)
    for package, description in statuses.descriptions.items():
        # A dated package's module has often passed to its successor.
        is_wanted = package not in has_module and description.role is not Role.DATED
        if description.module and is_wanted and statuses.exists(package):
            claimants[description.module].append(package)
    importers, declarers = defaultdict(set), defaultdict(set)
    for project in statuses.use.projects:
        for module in project.libraries & claimants.keys():
            importers[module].add(project.repo)
            if not project.packages.isdisjoint(claimants[module]):
                declarers[module].add(project.repo)

    found = {}
    for module, (package, *rivals) in claimants.items():
        around = naming.library_of(module, "")
        is_free = module not in statuses.corrections.providers and (
            {*providers.get(module, ())} <= {NO_DEFAULT, package}
        )
        importing, declaring = len(importers[module]), len(declarers[module])
        is_refuted = importing >= _IMPORTERS_TO_REFUTE and 2 * declaring < importing
        is_refuted |= not declaring and module.lower() in statuses.use.words
        is_alike = naming.has_same_maker(module, package)
        is_special = fixed_status(module, language, statuses) or _is_vendor(
            module, statuses.existing
        )
        if around and is_free and is_alike and not (rivals or is_refuted or is_special):
            # What satisfied the import before still does.
            earlier = (each for each in providers.get(around, ()) if each != NO_DEFAULT)
            found[module] = [*dict.fromkeys([package, *earlier])]
    return found
