"""What a user does in a source file, which any language server can answer."""

from itertools import accumulate, count
from string import ascii_lowercase
from typing import NamedTuple

from benchmarks.speed.client import Client
from benchmarks.speed.timing import Action

Place = tuple[int, int]


class Places(NamedTuple):
    """Lines and columns. `elsewhere` ends an expression in the middle of the file."""

    typing: Place
    imported: Place
    elsewhere: Place
    missing: Place


def actions(client: Client, places: Places, names: list[str], comment: str) -> dict[str, Action]:
    """`names` are typed into the import, letter by letter. Rounds must come in pairs.

    `comment` begins a comment, which is written on the empty line below the import.
    """
    (line, start), (middle, column) = places.typing, places.elsewhere
    typed = [letters for name in names for letters in accumulate(name)]
    end, added, serial = start, 0, count()

    def edit_elsewhere(turn: int) -> None:
        client.edit(middle, column, column + turn % 2 * 4, "" if turn % 2 else " + 1")

    def type_import(turn: int) -> object:
        nonlocal end
        text = typed[turn % len(typed)]
        client.edit(line, start, end, text)
        end = start + len(text)
        return client.complete(line, end)

    def edit_and_complete(turn: int) -> object:
        # A new word below the imports changes the model's input, so that no ranking is reused.
        nonlocal added
        word = "".join(ascii_lowercase[int(digit)] for digit in f"{next(serial):06}")
        text = comment + f" {word}" * 20
        edit_elsewhere(turn)
        client.edit(line + 1, 0, added, text)
        added = len(text)
        return client.complete(line, start)

    def edit_and_ask(turn: int) -> object:
        edit_elsewhere(turn)
        return client.code_actions(middle, column)

    return {
        "Completion after an edit that runs the model": edit_and_complete,
        "Completion after typing in the import": type_import,
        "Code actions after a cursor move": lambda turn: client.code_actions(middle - turn, 9),
        "Code actions after an edit": edit_and_ask,
        "Code actions on an import": lambda _: client.code_actions(*places.imported),
        "Code actions on a missing name": lambda _: client.code_actions(*places.missing),
        "Hover on an import": lambda _: client.hover(*places.imported),
    }
