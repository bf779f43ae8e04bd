"""Fetches a source's packs, and installs each once all of it is here and has been checked."""

import io
from collections.abc import Callable, Iterator
from contextlib import closing

from tqdm import tqdm

from alongside.distribution.index import (
    INDEX_NAME,
    LARGEST_INDEX,
    IndexEntry,
    checksum,
    parse_index,
)
from alongside.distribution.installation import (
    ModelChange,
    exclusively,
    install,
    installed_checksum,
)
from alongside.distribution.sources import PackSource
from alongside.ecosystems import LANGUAGES
from alongside.model.pack import LARGEST_PACK, Pack, PackError
from alongside.model.validation import check_pack


def pull(source: PackSource, language: str | None, timeout: float) -> Iterator[ModelChange]:
    """Install the pack of `language`, or else all, and yield each change. Raises `PackError`."""
    content = _fetch(source, INDEX_NAME, LARGEST_INDEX, timeout)
    index = parse_index(content, f"{source.name}/{INDEX_NAME}")
    wanted = [language] if language else [each.name for each in LANGUAGES]
    if not index.keys() & wanted:
        others = f", only for {', '.join(index)}" if index else ""
        raise PackError(f"{source.name} has no pack for {' or '.join(wanted)}{others}")
    for name in filter(index.__contains__, wanted):
        with exclusively(name):
            if installed_checksum(name) == index[name].sha256:
                change = ModelChange(name, False, source.name, [])
            else:
                change = install(_pack(source, name, index[name], timeout), "pulled", source.name)
        yield change


def _pack(source: PackSource, language: str, entry: IndexEntry, timeout: float) -> Pack:
    name = f"{source.name}/{entry.file}"
    if entry.size > LARGEST_PACK:
        raise PackError(f"{name} is over the limit of {LARGEST_PACK >> 20} MB for a pack")
    # `disable=None` draws the bar on a terminal only.
    with tqdm(
        desc=language, total=entry.size, unit="B", unit_scale=True, leave=False, disable=None
    ) as bar:
        content = _fetch(source, entry.file, entry.size, timeout, bar.update)
    if len(content) < entry.size:
        raise PackError(f"{name} is cut short: {len(content):,} of {entry.size:,} bytes came")
    if checksum(content) != entry.sha256:
        raise PackError(f"{name} does not match the checksum in its index")
    pack = check_pack(Pack(content, name), name)
    if pack.header["language"] != language:
        raise PackError(f"{name} is for {pack.header['language']}, and not for {language}")
    return pack


def _fetch(
    source: PackSource,
    file: str,
    most: int,
    timeout: float,
    advance: Callable[[int], object] = lambda count: None,
) -> bytes:
    """Return a file's bytes. They stay in memory, so a broken download leaves nothing behind."""
    content = io.BytesIO()
    with closing(source.chunks(file, timeout)) as chunks:
        for chunk in chunks:
            advance(content.write(chunk))
            if content.tell() > most:
                raise PackError(f"{source.name}/{file} is too large: over {most:,} bytes")
    return content.getvalue()
