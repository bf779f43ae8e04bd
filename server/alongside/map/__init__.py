"""The map of libraries: one HTML page that holds its data, its scripts and its drawing library."""

import hashlib
import json
from base64 import b64encode
from importlib.metadata import distribution
from pathlib import Path
from string import Template

from alongside.advice.situation import Situation
from alongside.map.contents import contents

_PAGE = Path(__file__).with_name("page")
_SCRIPTS = "libraries", "theme", "camera", "dots", "labels", "cards", "legend", "search", "main"
"""They share one scope, in this order, since a page that is one file has nothing to import."""
_BOKEH = "bokeh.min.js", "bokeh-api.min.js"


def draw_map(situation: Situation, count: int) -> str:
    """The page, with the situation's libraries marked, and `count` suggestions if it has any."""
    # Only Bokeh's JavaScript is wanted: importing the package takes longer than all the rest.
    bokeh = Path(str(distribution("bokeh").locate_file("bokeh/server/static/js")))
    scripts = {
        "bokeh": "\n".join(_read(bokeh / name) for name in _BOKEH),
        "script": "\n".join(_read(_PAGE / f"{name}.js") for name in _SCRIPTS),
    }
    data = json.dumps(contents(situation, count), separators=(",", ":"))
    return Template(_read(_PAGE / "map.html")).substitute(
        scripts,
        hashes=" ".join(map(_policy_hash, scripts.values())),
        style=_read(_PAGE / "map.css"),
        data=data.replace("<", "\\u003c"),  # Or a name could end the element that holds it.
    )


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def _policy_hash(script: str) -> str:
    return f"'sha256-{b64encode(hashlib.sha256(script.encode()).digest()).decode()}'"
