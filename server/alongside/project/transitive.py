"""Which packages come with which."""

from pathlib import Path

from alongside.word_lists import grouped_words


def frameworks_bringing(language: str, package: str) -> list[str]:
    """The packages that install `package` and expect their users to import it."""
    file = f"ecosystems/{language}/data/transitive.txt"
    table = grouped_words(file) if (Path(__file__).parents[1] / file).exists() else {}
    return [name for name in table if package in table[name]]
