"""The map of libraries, as one self-contained HTML page."""

import hashlib
import json
from base64 import b64encode
from pathlib import Path
from string import Template

from alongside.advice.context import Context
from alongside.map.page_data import page_data

_PAGE = Path(__file__).with_name("page")
_SCRIPTS = "dom libraries theme camera raster dots labels cards sidebar search input main"
"""Joined into one script in this order, because a one-file page cannot import modules."""


def draw_map(context: Context, count: int) -> str:
    """The page's HTML, with the libraries in use and up to `count` suggestions marked."""
    script = "\n".join(_read(f"{name}.js") for name in _SCRIPTS.split())
    data = json.dumps(page_data(context, count), separators=(",", ":"))
    return Template(_read("map.html")).substitute(
        script=script,
        script_hash=b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        style=_read("map.css"),
        data=data.replace("<", "\\u003c"),  # So that "</script>" in a name stays data.
    )


def _read(name: str) -> str:
    return (_PAGE / name).read_text(encoding="utf-8")
