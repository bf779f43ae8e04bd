"""Which libraries exist, their packages, their status and how people import them."""

from pathlib import Path
from typing import Any

from alongside.ecosystems import LANGUAGES, language_named
from alongside.model.packages import TextTable
from alongside_trainer.catalogue.corrections import read_review
from alongside_trainer.catalogue.entries import choose_entries
from alongside_trainer.catalogue.facts import read_facts
from alongside_trainer.catalogue.naming import naming_of
from alongside_trainer.catalogue.package_status import PackageStatus
from alongside_trainer.catalogue.sections import (
    libraries_section,
    package_spellings,
    packages_section,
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
    known = read_facts(facts, language)
    review = read_review(language.name)
    naming = naming_of(language, review)
    use = count_use(corpus, language, naming.library_of)
    statuses = PackageStatus(known, review, use, profile_of(language.name))
    entries = choose_entries(language, naming.providers(statuses), statuses)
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
        **statement_sections(corpus, language, entries, naming, review),
    }
