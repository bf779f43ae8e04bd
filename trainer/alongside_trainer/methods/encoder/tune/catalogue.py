"""The catalogue's sections for the private libraries that a corpus has."""

from alongside.model.catalogue import NO_DEFAULT, Status, Trait
from alongside.model.pack import Sections
from alongside.source.language import Language
from alongside_trainer.catalogue.sections import libraries_section
from alongside_trainer.catalogue.statements import statement_sections
from alongside_trainer.corpus.tables import Corpus
from alongside_trainer.methods.encoder.tune.libraries import PrivateLibraries


def private_catalogue(corpus: Corpus, language: Language, found: PrivateLibraries) -> Sections:
    """Return the sections that `extend_catalogue` takes."""
    entries = found.entries
    libraries = libraries_section(entries)
    libraries["traits"] = "".join(
        chr(ord(traits) + Trait.PRIVATE * (entry.status is Status.ACTIVE))
        for entry, traits in zip(entries, libraries["traits"], strict=True)
    )
    return {
        "libraries": libraries,
        "packages": {package for entry in entries for package in entry.providers} - {NO_DEFAULT},
        **statement_sections(corpus, language, entries, found.naming, found.corrections),
    }
