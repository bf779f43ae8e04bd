"""The one call of tree-sitter's parser."""

from tree_sitter import Language, Parser, Tree

from alongside.languages.patience import check_time, is_overdue

_CHUNK = 512


def parse(grammar: Language, data: bytes, earlier: Tree | None = None) -> Tree:
    """The parser cannot be interrupted, so when time is up it is told that the text has ended."""
    is_parsing = True

    def read(offset: int, point: object) -> bytes:
        # The tree keeps this function, and asks it for a node's text.
        return b"" if is_parsing and is_overdue() else data[offset : offset + _CHUNK]

    parser = Parser(grammar)
    tree = parser.parse(read, earlier) if earlier else parser.parse(read)
    is_parsing = False
    check_time()
    return tree
