"""Damaged settings, feedback, model indexes and packs, and what must hold for them."""

import hashlib
import json
from contextlib import suppress
from functools import cache
from pathlib import Path
from random import Random

import numpy as np
from project import damaged, write

from alongside.advice.alternatives import alternatives
from alongside.advice.context import Context
from alongside.advice.explain import explain
from alongside.advice.feedback import FeedbackError, Rating, feedback_file, read_feedback, record
from alongside.advice.search import search
from alongside.advice.suggest import suggest
from alongside.advice.vet import vet
from alongside.distribution.index import entry_for, index_bytes, parse_index
from alongside.lsp.settings import EditorSettings, read_settings
from alongside.model.model import Model
from alongside.model.model_input import ModelInput
from alongside.model.pack import Pack, PackError, pack_bytes, read_pack
from alongside.model.store import shipped_pack
from alongside.model.validation import check_pack
from alongside.source.imports import FileUsage, Import

_ODD = [
    None,
    True,
    0,
    -1,
    1.5,
    10**30,
    float("nan"),
    "",
    "é\0\ud83d",
    "../a",
    [],
    [[]],
    {},
    {"": 1},
]
_CHECKSUM_LENGTH = 64
_ADOPTION_SECTIONS = (
    "applications/",
    "project_links/",
    "migrations/",
    "catalogue/requirements",
    "guide/lists",
)


def changed(random: Random, value: object) -> object:
    """JSON data with one part damaged, dropped or of another type."""
    if isinstance(value, dict | list) and value and random.random() < 0.85:
        value = value.copy()
        key = random.choice(list(value) if isinstance(value, dict) else range(len(value)))
        if random.random() < 0.15:
            del value[key]
        else:
            value[key] = changed(random, value[key])
        return value
    if isinstance(value, str) and random.random() < 0.7:
        start = random.randint(0, len(value))
        return value[:start] + damaged(random, value[start : start + 99]) + value[start + 99 :]
    return random.choice(_ODD)


def damaged_json(random: Random, value: object) -> str:
    text = json.dumps(value, indent=1)
    return damaged(random, text) if random.random() < 0.5 else json.dumps(changed(random, value))


def settings(random: Random, folder: Path) -> None:
    given = {"hover": False, "suggestions": 3, "environment": "~/a", "ignoredLibraries": ["a"]}
    read, _ = read_settings(changed(random, changed(random, given)), EditorSettings())
    assert [*map(type, read)] == [*map(type, EditorSettings())], read


def feedback(random: Random, folder: Path) -> None:
    """What cannot be read is not written over."""
    path = feedback_file()
    path.parent.mkdir(exist_ok=True)
    write(
        path,
        damaged_json(random, {"format": 1, "verdicts": {"php": {"A": "never", "B": "useful"}}}),
    )
    before = path.read_bytes()
    try:
        record("ruby", "pry", Rating.NEVER)
    except FeedbackError:
        assert path.read_bytes() == before
    else:
        assert read_feedback()["ruby"]["pry"] is Rating.NEVER


def model_index(random: Random, folder: Path) -> None:
    text = damaged_json(random, json.loads(index_bytes({"php": entry_for("php", b"pack")})))
    with suppress(PackError):
        for entry in parse_index(text.encode(errors="surrogatepass"), "index").values():
            assert (folder / entry.file).resolve().parent == folder.resolve(), entry
            assert entry.size > 0, entry


def pack(random: Random, folder: Path) -> None:
    """Its checksum is right. If it passes the check on import, every question is answered."""
    _damage_pack(random, random.choice(["header", *["bytes"] * 3, *_smallest_pack()[1]]))


def adoption_tables(random: Random, folder: Path) -> None:
    """As `pack`, for the sections behind suggestions and `vet`."""
    names = [name for name in _smallest_pack()[1] if name.startswith(_ADOPTION_SECTIONS)]
    _damage_pack(random, random.choice(names))


def _damage_pack(random: Random, name: str) -> None:
    header, sections, content = _smallest_pack()
    if name == "bytes":  # Mostly in the zip's directory, which lies at the end.
        body = bytearray(content[:-_CHECKSUM_LENGTH])
        for _ in range(20):
            body[-random.randint(1, random.choice((3000, len(body))))] = random.randrange(256)
        content = bytes(body) + hashlib.sha256(body).hexdigest().encode()
    elif name == "header":
        header = changed(random, header)
        content = pack_bytes(header if isinstance(header, dict) else {}, sections)
    else:
        change = _changed_array if isinstance(sections[name], np.ndarray) else changed
        content = pack_bytes(header, sections | {name: change(random, sections[name])})
    try:
        model = Model(check_pack(Pack(content, "pack"), "pack"))
    except PackError:
        return
    try:
        _ask_everything(random, model)
    except Exception as error:
        error.args = (*error.args, name)
        raise


def _ask_everything(random: Random, model: Model) -> None:
    catalogue = model.catalogue
    for library in random.sample(catalogue.advisable.nonzero()[0][:300].tolist(), 3):
        name = catalogue.names[library]
        context = Context(catalogue.language, model, ModelInput(FileUsage((Import(name),))))
        found = [
            suggest(context, 5),
            search(context, "json logging", 5, None),
            alternatives(context, name, 5),
            explain(context, name, 5),
            vet(context, [catalogue.library(library + 1).package or name]),
        ]
        json.dumps(found, allow_nan=False)
        catalogue.packages.is_malicious(name)
        catalogue.packages.exists(name)


def _changed_array(random: Random, array: np.ndarray) -> np.ndarray:
    spoilt = array.copy()
    if spoilt.size:
        odd = np.array([-1, 0, 255, 2**15, 2**31 - 1, np.inf, np.nan])
        with np.errstate(all="ignore"):
            spoilt.flat[:: random.choice((1, 7, spoilt.size))] = random.choice(
                odd.astype(array.dtype)
            )
    others = array[:0], array[:-1], array[::-1], array[None], array.ravel(), array.astype(bool)
    return random.choice([spoilt] * 6 + [*others, array.astype(np.float64), np.array("a")])


@cache
def _smallest_pack() -> tuple[dict[str, object], dict[str, object], bytes]:
    shipped = read_pack(shipped_pack("php"))
    sections = shipped.sections()
    return shipped.header, sections, pack_bytes(shipped.header, sections)
