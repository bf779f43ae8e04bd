"""What differs between languages in training, because their data differs."""

import tomllib
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import alongside_models


class Profile(NamedTuple):
    most_entries: int = 15_000
    dimensions: int = 160
    hidden_units: int = 448
    passes: int = 5
    """How often the encoder meets each file and dependency set, on average."""
    share_of_sets: float = 0.35
    """How much of the encoder's training goes to dependency sets, and not to files."""
    set_hiding: float = 0.7
    """The largest share of a dependency set that is hidden at once."""
    recent_set_hiding: float | None = None
    """More for recent sets, where a few large ones must stand for projects at every stage."""
    whole_hiding: float = 0
    """How often a file's hidden library takes along the other parts of its coarse library."""
    common_prefixes: Sequence[str] = ()
    """Parts that begin the names of unrelated libraries, and so make no family."""
    old_sets_apart: bool = True
    """False where recent sets are too few to rank by: the context alone must then tell the era."""
    ranker_examples: int = 14_000
    """How many examples from unseen files the rankers learn from, in each of four folds."""
    fold_steps: int | None = None
    """Fewer steps for those folds' encoders, where most steps go to the sets and not to files."""
    detail_repositories: int = 3
    """How many repositories must have a submodule or an imported name for it to get a vector."""
    word_repositories: int = 4
    declared_without_import: int = 4
    """With this many declaring repositories and no importer, a library is not importable."""
    least_declaring: int | None = None
    """How many repositories prove a package that no table lists. None if the table is whole."""
    least_locking: int = 0
    """How many repositories' lock files prove a package public. One may name its private ones."""
    has_newest_versions: bool = False
    """Whether the registry table's versions are the newest, and not merely ones that exist."""
    imports_package_names: bool = False
    """Code imports a package by the package's own name."""
    providers_are_variants: bool = False
    """Whether a module's packages are builds and forks of one thing, which share an entry."""
    least_for_context: int = 20
    """How many repositories earn an entry for a package that is never advised."""
    least_old_use: int | None = None
    """With fewer repositories, and no recent one, a package is dormant. None to go by downloads."""


@cache
def profile_of(language: str) -> Profile:
    """Return the defaults, with what `models/LANGUAGE/profile.toml` changes."""
    path = Path(alongside_models.__file__).parent / language / "profile.toml"
    return Profile(**tomllib.loads(path.read_text(encoding="utf-8") if path.exists() else ""))
