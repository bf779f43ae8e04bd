"""The packages that conda and PyPI call by different names."""

import json
from functools import cache
from pathlib import Path


def from_conda(package: str) -> str:
    """Return a conda package's name on PyPI."""
    return _names().get(package, package)


@cache
def _names() -> dict[str, str]:
    return dict(json.loads((Path(__file__).parents[1] / "data/conda_names.json").read_bytes()))
