"""What was worked out from each file, which is kept on disk from one check to the next."""

from collections.abc import Callable, Generator

from alongside.project.file_system import settled_stamp
from alongside.workspace import index_cache

_FEWEST_KEPT = 50
"""A check of fewer files is quick enough to need no cache."""


class FileCache:
    """Without a `key`, nothing is kept."""

    def __init__(self, key: str = "") -> None:
        self._key = key
        self._known = _result_of(index_cache.load(key)).files if key else {}
        self._used: dict[str, tuple[str, str]] = {}
        self._stamps: dict[str, str] = {}

    def get(self, subject: str, path: str, work_out: Callable[[], str]) -> str:
        """Return what `work_out` gives, or gave for this subject while the file was as it is."""
        if not self._key:
            return work_out()
        if (stamp := self._stamps.get(path)) is None:
            stamp = self._stamps[path] = settled_stamp(path)
        key = f"{subject} {path}"
        entry = self._known.get(key)
        if entry is None or entry[0] != stamp:
            entry = stamp, work_out()
        if stamp:
            self._used[key] = entry
        return entry[1]

    def save(self) -> None:
        if len(self._used) >= _FEWEST_KEPT and self._used != self._known:
            list(index_cache.save(self._key, index_cache.Scan({}, self._used)))


def _result_of(steps: Generator[None, None, index_cache.Scan]) -> index_cache.Scan:
    while True:
        try:
            next(steps)
        except StopIteration as end:
            scan: index_cache.Scan = end.value
            return scan
