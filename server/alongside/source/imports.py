"""What a file uses, in the form that the corpus stores and the model reads."""

from typing import NamedTuple


class Import(NamedTuple):
    """One imported thing. A part that the statement lacks is the empty string.

    `import numpy as np` is ("numpy", "", "np"), `from bs4 import BeautifulSoup` is
    ("bs4", "BeautifulSoup", ""), `import axios from "axios"` is ("axios", "default", "axios")
    and `import * as d3 from "d3"` is ("d3", "*", "d3").
    """

    module: str
    name: str = ""
    alias: str = ""


class FileUsage(NamedTuple):
    """A file's imports, without first-party ones, and its most frequent words."""

    imports: tuple[Import, ...] = ()
    words: frozenset[str] = frozenset()
