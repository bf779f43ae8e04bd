"""Where a `use` goes among others: classes, then functions, then constants, each in order."""

from collections.abc import Sequence

from alongside.ecosystems.php.names import GLOBAL, clause, full_name
from alongside.ecosystems.php.syntax.imports import clauses
from alongside.source.import_block import Anchor
from alongside.source.imports import Import
from alongside.source.placement import ImportConventions, Place, common_prefix_length, in_order

_KEYWORDS = ("", "function", "const")


def _parts(imported: Import) -> tuple[str, ...]:
    return tuple(full_name(imported).split("\\"))


CONVENTIONS = ImportConventions(
    orders=(
        lambda imported: tuple(map(str.lower, _parts(imported))),
        lambda imported: (full_name(imported).lower(),),
        _parts,
        lambda imported: (f"{len(clause(imported, '')):04}",),  # Laravel's, until 2019.
    ),
    separates_groups=False,
    lines_before_definition=1,
)


def place_among(anchors: Sequence[Anchor], new: Import, keyword: str) -> Place:
    def rank(anchor: Anchor) -> int:
        statement = anchor.statement
        return _KEYWORDS.index(next(clauses(statement.chunk, statement.node))[2])

    def similarity(anchor: Anchor) -> int:
        if anchor.site.imported.name == new.name == GLOBAL:
            return 1
        return common_prefix_length(full_name(anchor.site.imported), full_name(new))

    own = _KEYWORDS.index(keyword)
    ranks = [(rank(anchor), anchor) for anchor in anchors]
    if peers := [anchor for number, anchor in ranks if number == own]:
        nearest = max(reversed(peers), key=similarity)
        members = [peer for peer in peers if peer.group == nearest.group]
        return in_order(members, new, CONVENTIONS.orders) or Place(nearest.end)
    if earlier := [anchor for number, anchor in ranks if number < own]:
        return Place(earlier[-1].end, blank_before=1)
    return Place(anchors[0].start, blank_after=1)
