"""Where a Python import goes. The text between « and » is what must be inserted."""

import pytest
from support.sources import check_added


@pytest.mark.parametrize(
    "snippet",
    [
        "«import numpy\n»",
        "«import numpy\n\n»main()\n",
        "«import numpy\n\n»f'{numpy.e}'\n",
        '#!/usr/bin/python3\n# coding: utf-8\n"""Sync."""\n«\nimport numpy\n\n»run()\n',
        '"""\nimport rules for the mirror\n"""\n«\nimport numpy\n\n»run()\n',
        '#!/usr/bin/python3\n\n"""Sync."""\n«\nimport numpy\n»',
        '"""Sync."""\n\n«import numpy\n\n»\ndef f(): ...\n',
        '("Sync"\n " it.")  # why\n\n«import numpy\n\n»run()\n',
        '"""Sync."""; «import numpy\n»run()\n',
        '«import numpy\n\n\n»class Job:\n    """One run."""\n',
        "from __future__ import (\n    annotations,\n)\n«\nimport numpy\n\n»LIMIT = 3\n",
        "#!/usr/bin/python3\n«import numpy\n\n»# Start.\nrun()\n",
        "# Copyright Shop\n# Use it well.\n«import numpy\n\n»run()\n",
        "# About this file.\n\n«import numpy\n\n»# About this line.\nrun()\n",
        "# /// script\n# dependencies = []\n# ///\n«import numpy\n\n»run()\n",
        "«import numpy\n\n»# pylint: disable-next=all\nrun()\n",
        "«import numpy\n\n\n»@cache\ndef f():\n    import os\n",
        "«import numpy\n\n»try:\n    import orjson\nexcept ImportError:\n    import json\n",
        "import os; os.umask(0)\n«\nimport numpy\n»\ndef f():\n    from yaml import (\n  a,\n)\n",
        "import os; x = (\n    1)\n«\nimport numpy\n»",
        "import os; \\\n    x = 1\n«\nimport numpy\n»",
        "import typing\n«\nimport numpy\n»\nif typing.TYPE_CHECKING:\n    import polars\n",
        "«import numpy\n\n»import os; numpy.e\n",
        "«import numpy\n\n»numpy.e\nimport flask\n",
        "import click\n«import numpy\n»numpy.e\nimport flask\n",
        "«import numpy\n\n\n»def f(): ...\nimport flask\n",
        "import click\n«import numpy\n»x = foo(1,\n",
        "#SBATCH -n 1\n«import numpy\n\n»run()\n",
        "# Databricks notebook source\n«import numpy\n\n»run()\n",
        "#| echo: false\n«import numpy\n\n»run()\n",
        "«import numpy\n\n»x = '''\nfrom __future__ import annotations\n'''\n",
        "# a\u2028b\n\x0c\nimport flask\n«import numpy\n»",
    ],
)
def test_safe_place(snippet):
    check_added(snippet, "import numpy", ".py")


@pytest.mark.parametrize(
    ("snippet", "statements"),
    [
        ("import os\n\nimport flask\n«import numpy\n»import yaml\n\nimport shop\n", "import numpy"),
        ("import os\n«\nimport numpy\n»\nimport shop\n", "import numpy"),
        ("«import os\n\n»import flask\n", "import os"),
        ("«import numpy\n\n»from . import a\n", "import numpy"),
        ("import os\n«import re\n»import flask\n", "import re"),
        ("import os\n«import numpy\n»import shop\n", "import numpy"),
        ("import yaml\nimport flask\n«import numpy\n»", "import numpy"),
        ("import os\n«import sys\n»from abc import ABC\n", "import sys"),
        ("from abc import ABC\n«import os\n»import sys\n", "import os"),
        ("# Third party\nimport yaml\n«import numpy\n»", "import numpy"),
        ("import a  # noqa\n«import b\n»# About c.\nimport c\n", "import b"),
        ("# Copyright Shop\n«import a\n»import b\n", "import a"),
        ("import gevent\ngevent.patch()\n«import a\n»import b\n", "import a"),
        ("import a.y\nimport a.z\n\nimport a.b.c\n«import a.b.d\n»", "import a.b.d"),
        ("import a\n«import a.b\n»", "import a.b"),
        ("from a import «b, »c\n", "from a import b"),
        ("from a import B«, C», a, d  # why\n", "from a import C"),
        ("from a import (c, b«, a»)\n", "from a import a"),
        ("from a import (\n    b,  # why\n«    c,\n»    d,\n)\n", "from a import c"),
        ("from a import (\n    b«,»  # why\n«    c\n»)\n", "from a import c"),
        ("from a import (\n    «b,\n    »c,\n)\n", "from a import b"),
        ("from a import \\\n    b«, c», \\\n    d\n", "from a import c"),
        ("from a import b\n«from a import c as d\n»", "from a import c as d"),
        ("from a import *\n«from a import b\n»", "from a import b"),
        ("from a import b\nfrom a import c\n«from a import d\n»", "from a import d"),
        (f"from a import {'b' * 70}\n«from a import cccc\n»", "from a import cccc"),
        ("«from a import c\n\n»if TYPE_CHECKING:\n    from a import b\n", "from a import c"),
        (
            "«import os\n\nimport numpy as np\nfrom a import b, c\n\n»run()\n",
            "from a import c\nimport os\nimport numpy as np\nfrom a import b",
        ),
    ],
)
def test_custom(snippet, statements):
    check_added(snippet, statements, ".py")


@pytest.mark.parametrize(
    "snippet",
    ["import numpy as np\n", "np = 1\n", "def np(): ...\n", "from jax import numpy as np\n"],
)
def test_a_name_is_never_taken_over(snippet):
    check_added(snippet, "import numpy as np", ".py")


@pytest.mark.parametrize(
    "snippet",
    [
        '"""Sync the\nrun()\n',
        '#!/usr/bin/python3\nr"""Sync\ndef f():\n    """One."""\n',
        "from __fut\nrun()\n",
        "from __future__ import\nrun()\n",
        '"""Sync."""\nfrom \nfrom __future__ import annotations\nrun()\n',
    ],
)
def test_no_edit_while_the_prologue_is_half_typed(snippet):
    check_added(snippet, "import numpy", ".py")


@pytest.mark.parametrize(
    ("snippet", "statement"),
    [
        ("import eventlet\neventlet.monkey_patch()\n«\nimport ssl\n»", "import ssl"),
        ("import django\ndjango.setup()\n«\nfrom django import db\n»", "from django import db"),
        ("«import os\n\n»import django\ndjango.setup()\n", "import os"),
        ("import os\nos.environ['A'] = '1'\n«\nimport torch\n»\ntorch.e\n", "import torch"),
        ("import os\n«\nimport torch\n»os.environ['A'] = torch.e\n", "import torch"),
        ("import os\n\nimport a\n«import b\n»\nos.environ['A'] = '1'\n", "import b"),
        ("import sys\nsys.path.append('v')\n«import a\n\n»import shop\n", "import a"),
    ],
)
def test_below_what_prepares_for_it(snippet, statement):
    check_added(snippet, statement, ".py")


def test_a_file_too_long_to_read_is_not_edited():
    check_added("x = 1\n" * 400_000 + "np = 1\n", "import numpy as np", ".py")
