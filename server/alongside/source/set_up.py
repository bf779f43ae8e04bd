"""The statements at the top of a file that can change how a library loads.

Each language says what a statement writes and calls. Its `set_up.txt` names the environment and
the module tables, and lists the exceptions to the rules here.
"""

from collections.abc import Callable, Container, Iterator, Sequence
from typing import Literal, NamedTuple

from tree_sitter import Node

from alongside.deadline import check_time
from alongside.source.import_block import Anchor
from alongside.source.imports import Import
from alongside.source.language import Language, prefixes

TABLE = "set_up.txt"


class Effect(NamedTuple):
    """Something that a statement does as the file loads."""

    kind: Literal["write", "call", "value", "load"]
    """The result of a `call` is dropped, and that of a `value` kept. A `load` binds no name."""
    name: str
    """What is written or called, in full: `os.environ`, `dotenv.load_dotenv`."""
    end: int
    """Where the statement's last line ends."""
    module: str = ""
    """The module that the name comes from, if that is known."""
    is_only_use: bool = False
    """The file imports the name for nothing else."""
    argument: str = ""
    """The call's first argument, if that is a string."""


def nodes_that_run(statement: Node, deferred: Container[str]) -> Iterator[Node]:
    """Yield a statement's nodes, except those inside the `deferred` kinds, such as functions."""
    pending = [statement]
    while pending:
        check_time()
        yield (node := pending.pop())
        if node.type not in deferred:
            pending += node.named_children


def prepares_for(
    effect: Effect,
    new: Import,
    anchors: Sequence[Anchor],
    language: Language,
    is_first_party: Callable[[str], bool],
) -> bool:
    """Return whether the new import belongs below the statement that has this effect."""

    def is_listed(heading: str) -> bool:
        listed = language.data.groups(TABLE).get(heading, frozenset())
        return not listed.isdisjoint(prefixes(effect.name, "."))

    def is_own(module: str) -> bool:
        return module.startswith(".") or is_first_party(module)

    def library(module: str) -> str:
        names = [] if is_own(module) else language.library_names(module)
        return names[-1] if names else module

    is_for_effect = effect.kind != "value"
    if is_for_effect and is_listed("before every import"):
        return True
    if language.is_standard(new.module):
        return False
    if is_listed("before every library"):
        return True
    if is_listed("before the library that it names"):
        return library(effect.argument) == library(new.module)
    if is_listed("before the rest of its library"):
        return library(effect.module) == library(new.module)

    others = [a for a in anchors if not language.is_standard(a.site.imported.module)]
    loaded = {library(a.site.imported.module) for a in others if a.end <= effect.end}
    if not is_for_effect or library(new.module) in loaded:
        return False
    # A file that loads its libraries above a statement, and none below, does not prepare there.
    is_followed = any(anchor.end > effect.end for anchor in others)
    is_first = loaded <= {library(effect.module)}
    if is_listed("module tables"):
        return is_followed or is_first or is_own(new.module)
    if is_listed("environment"):
        return is_followed or is_first
    if not effect.module or language.is_standard(effect.module) or effect.kind == "write":
        return False
    if effect.kind == "load":
        return is_first
    return is_followed or (is_first and effect.is_only_use and not is_own(effect.module))
