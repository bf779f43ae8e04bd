"""Skimming a Python file gives what parsing it gives."""

from hypothesis import given, settings
from hypothesis import strategies as st
from support.saved_forms import FORMS
from support.sources import parse

from alongside.ecosystems.python.syntax.skim import skim
from alongside.source.source import Source

PLAIN = [
    *("import a\n", "import a.b as c, d  # import e\n", "from . import f\n", "from g import *\n"),
    *("from ..h.i import j as k, größe\n", "from l import (\n    m,  # import n, (o)\n    p,\n)\n"),
    *('"""\nimport prose\n"""\n', "text = 'import q \\\nimport r'\n", "important = reimport\n"),
    "class Basket:\n    def total(self):\n        from s import (t as u)\n        return price\n",
    "try:\n\timport v\nexcept ImportError:\n\tpass\n",
]
OTHER = [
    *("import w; import x\n", "from y \\\n    import z\n", "from y import a, \\\n    b\n"),
    *("if ready: import c\n", "from .import d\n", "import e . f\n", "f\"{__import__('g')}\"\n"),
    *("importlib.import_module('h')\n", "from i import\n", "import j.\n"),
]


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(
    st.lists(st.sampled_from(PLAIN), max_size=8),
    st.lists(st.sampled_from(OTHER), max_size=1),
    st.sampled_from(list(FORMS.values())),
)
def test_plain_files_are_skimmed_and_others_parsed(plain, other, saved):
    text = saved("".join(plain[:2] + other + plain[2:]))
    assert (skim(text) is None) == bool(other)
    assert parse(text, ".py").usage() == Source.usage(parse(text, ".py"))
