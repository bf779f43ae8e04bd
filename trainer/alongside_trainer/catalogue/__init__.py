"""Which libraries exist, their packages, their status and how people import them."""

from pathlib import Path
from typing import Any

from alongside.ecosystems import LANGUAGES, language_named
from alongside.model.packages import TextTable
from alongside_trainer.catalogue.corrections import Corrections, read_corrections
from alongside_trainer.catalogue.descriptions import read_descriptions
from alongside_trainer.catalogue.entries import Providers, choose_entries
from alongside_trainer.catalogue.facts import read_facts
from alongside_trainer.catalogue.modules import described_providers, locked_providers
from alongside_trainer.catalogue.naming import Naming, naming_of
from alongside_trainer.catalogue.package_status import PackageStatus
from alongside_trainer.catalogue.sections import (
    libraries_section,
    package_spellings,
    packages_section,
    requirements_section,
)
from alongside_trainer.catalogue.statements import statement_sections
from alongside_trainer.catalogue.usage_counts import count_use
from alongside_trainer.corpus.tables import Corpus, CorpusError
from alongside_trainer.profiles import profile_of


def build_catalogue(corpus: Corpus, facts: Path | None) -> dict[str, Any]:
    """The sections that `Catalogue` reads. `facts` holds one folder of tables a language."""
    language = language_named(corpus.language)
    if language is None:
        names = ", ".join(sorted(each.name for each in LANGUAGES))
        raise CorpusError(f"the language must be one of {names}")
    known, descriptions = read_facts(facts, language), read_descriptions(language)
    corrections = read_corrections(language.name)
    corrections = corrections._replace(providers=locked_providers(known, corrections, language))

    def survey(corrections: Corrections) -> tuple[Naming, PackageStatus, Providers]:
        naming = naming_of(language, corrections)
        use = count_use(corpus, language, naming.library_of)
        statuses = PackageStatus(known, corrections, use, profile_of(language.name), descriptions)
        return naming, statuses, naming.providers(statuses)

    naming, statuses, providers = survey(corrections)
    if described := described_providers(language, naming, providers, statuses):
        # A new module may split a library in two, so imports are counted again.
        corrections = corrections._replace(providers=corrections.providers | described)
        naming, statuses, providers = survey(corrections)
    entries = choose_entries(language, providers, statuses)
    packages = packages_section(entries, statuses)
    if language.keeps_package_case:
        spellings = package_spellings(corpus, entries, statuses)
        packages["spellings"] = TextTable.encode(spellings)
        # An entry without a module goes by its package's name, unless a module has that.
        free = spellings.keys() - {entry.name.lower() for entry in entries if entry.is_module}
        entries = [e._replace(name=spellings[e.name]) if e.name in free else e for e in entries]
    return {
        "libraries": libraries_section(entries),
        "packages": packages,
        "requirements": requirements_section(statuses),
        **statement_sections(corpus, language, entries, naming, corrections),
    }
