"""A team's projects in a pack's table of applications, where they follow the public ones."""

import numpy as np

from alongside.model.applications import Entries
from alongside.model.pack import Pack, pack_bytes

_PUBLIC_COUNT = "public_applications"
"""In the header, how many of the table's repositories are public."""


def team_applications(pack: Pack) -> Entries | None:
    """Return the team's projects, if the pack has any."""
    if _PUBLIC_COUNT not in pack.header:
        return None
    return Entries.read(pack).without(np.arange(pack.header[_PUBLIC_COUNT]))


def with_team_applications(pack: Pack, team: Entries) -> bytes:
    """Return the pack with `team` in place of any earlier, or as it is if it has no such table."""
    if not pack.has("applications"):
        return pack.content
    known = Entries.read(pack)
    count = pack.header.get(_PUBLIC_COUNT, known.repository_count)
    entries = known.without(np.arange(count, known.repository_count)).followed_by(team)
    return pack_bytes(pack.header | {_PUBLIC_COUNT: count}, pack.sections() | entries.sections())
