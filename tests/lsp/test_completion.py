import pytest
from support.editor import usual_forms


def test_ranked_by_context_and_never_forced(editor, tmp_path):
    buffer = editor.open(tmp_path / "app.py", "import pandas as pd\nimport $0\nrun()\n")
    found = editor.completion(buffer)
    assert found.is_incomplete
    assert len({item.label for item in found.items}) == 25
    assert not any(item.preselect or item.commit_characters for item in found.items)
    labels = editor.labels(buffer)
    assert "numpy" in labels[:3]
    assert not {"pandas", "os", "__future__"} & set(labels)


def test_a_modules_own_name_leads_a_packages(editor, tmp_path):
    labels = editor.labels(editor.open(tmp_path / "a.py", "import pandas\nimport sci$0\n"))
    assert labels[0] == "scipy"
    assert "sklearn" in labels


ACCEPTED = {
    "usual alias": ("a.py", "t = '🚀'; import nu$0\n", "numpy", "t = '🚀'; import numpy as np\n"),
    "in a submodule": ("a.py", "import torch.n$0\n", "torch", "import torch.nn as nn\n"),
    "a name to import": ("a.py", "from scipy.st$0\n", "scipy", "from scipy.stats import norm\n"),
    "open quote": ("a.js", "require('expr$0\n", "express", "require('express')\n"),
    "alias is there": ("a.py", "import nu$0mp as n\n", "numpy", "import numpy as n\n"),
    "usual name": ("a.py", "from bs$0\n", "bs4", "from bs4 import BeautifulSoup\n"),
    "other case": ("a.py", "from pil$0 import Image\n", "PIL", "from PIL import Image\n"),
    "package's name": ("a.py", "import opencv$0\n", "cv2", "import cv2\n"),
    "submodule": (
        "a.py",
        "import matplotlib.py$0\n",
        "matplotlib",
        "import matplotlib.pyplot as plt\n",
    ),
    "inside a submodule's name": (
        "a.py",
        "import matplo$0tlib.patches\n",
        "matplotlib",
        "import matplotlib.patches\n",
    ),
    "inside a path": ("a.js", "require('lod$0ash/fp')\n", "lodash", "require('lodash/fp')\n"),
    "second `from`": (
        "a.py",
        "from sklearn.svm import SVC\nfrom skl$0\n",
        "sklearn",
        "from sklearn.svm import SVC\nfrom sklearn.model_selection import train_test_split\n",
    ),
    "string": (
        "a.ts",
        "/* 🚀 */ import a from 'axi$0';\n",
        "axios",
        "/* 🚀 */ import a from 'axios';\n",
    ),
    "require": (
        "a.js",
        'const e = require("expr$0");\n',
        "express",
        'const e = require("express");\n',
    ),
    "past the scope": (
        "a.tsx",
        'import { useQuery } from "react-qu$0";\n',
        "@tanstack/react-query",
        'import { useQuery } from "@tanstack/react-query";\n',
    ),
    "component": (
        "a.vue",
        "<p>🚀</p>\n<script>\nimport a from 'axi$0'\n</script>\n",
        "axios",
        "<p>🚀</p>\n<script>\nimport a from 'axios'\n</script>\n",
    ),
}


@usual_forms
@pytest.mark.parametrize(("name", "snippet", "label", "result"), ACCEPTED.values(), ids=ACCEPTED)
def test_accepting(editor, tmp_path, saved, name, snippet, label, result):
    buffer = editor.open(tmp_path / name, saved(snippet))
    editor.accept(buffer, label)
    assert buffer.text == saved(result)


@pytest.mark.parametrize("is_open", [False, True])
def test_a_manifest_edited_between_two_letters_counts(editor, write, tmp_path, is_open):
    path = write("requirements.txt", "flask\n")
    manifest = editor.open(path, "flask\n") if is_open else None
    buffer = editor.open(tmp_path / "app.py", "import flask\nimport cele$0\n")
    assert editor.completion(buffer).items[0].detail == "not declared"
    if is_open:
        editor.replace(manifest, 0, 0, "celery\n")
    else:
        editor.file_changed(write("requirements.txt", "celery\nflask\n"))
    editor.type(buffer, "r")
    assert editor.completion(buffer).items[0].detail == "declared"


def test_own_modules_are_not_offered(editor, write, tmp_path):
    write("redis.py", "")
    write("requirements.txt", "redbaron\n")
    labels = editor.labels(editor.open(tmp_path / "app.py", "import red$0\n"))
    assert labels
    assert "redis" not in labels


def test_typing_reaches_past_the_first_list(editor, tmp_path):
    buffer = editor.open(tmp_path / "app.py", "import pandas\nimport $0\n")
    assert "paramiko" not in editor.labels(buffer)
    editor.type(buffer, "pa")
    assert all(label.lower().startswith("pa") for label in editor.labels(buffer))
    editor.type(buffer, "rami")
    assert "paramiko" in editor.labels(buffer)
    editor.type(buffer, "qqé")
    assert editor.labels(buffer) == []


@pytest.mark.parametrize(
    ("name", "snippet", "first"),
    [
        ("a.ts", 'import express from "express";\nimport { z } from "$0"\n', "zod"),
        ("a.js", 'import React from "react";\nimport { useState } from "$0"\n', "react"),
        ("a.py", "import pandas\nfrom $0 import BeautifulSoup\n", "bs4"),
        ("a.py", "import pandas\nimport $0\n\nyaml.safe_load('')\n", "yaml"),
    ],
)
def test_libraries_that_give_the_wanted_names_lead(editor, tmp_path, name, snippet, first):
    assert editor.labels(editor.open(tmp_path / name, snippet))[0] == first


@pytest.mark.parametrize(
    ("name", "snippet"),
    [
        ("a.py", "x = $0\n"),
        ("a.py", "# import $0\n"),
        ("a.py", '"""\nimport $0\n"""\n'),
        ("a.py", "from os import $0\n"),
        ("a.js", 'import a from "./$0";\n'),
        ("a.js", 'log("$0");\n'),
        ("a.md", "import $0\n"),
    ],
)
def test_silent_elsewhere(editor, tmp_path, name, snippet):
    assert editor.labels(editor.open(tmp_path / name, snippet)) == []


def test_says_what_is_declared_and_why_it_is_offered(editor, write, tmp_path):
    write("requirements.txt", "pandas\nnumpy\n")
    buffer = editor.open(tmp_path / "app.py", "import pandas\nimport $0\n")
    items = {item.label: item for item in editor.completion(buffer).items}
    assert items["numpy"].detail == "declared"
    assert items["scipy"].detail == "not declared"
    assert items["sklearn"].detail == "needs scikit-learn"
    reason = editor.request("completionItem/resolve", items["sklearn"]).documentation
    assert "(model-written)\n\nin " in reason
    assert "% of the projects that use" in reason


def test_a_dependency_is_described_when_selected(editor, write):
    buffer = editor.open(write("requirements.txt", ""), "openpyx$0")
    [item] = [item for item in editor.completion(buffer).items if item.label == "openpyxl"]
    assert "Excel" in editor.request("completionItem/resolve", item).documentation


@usual_forms
def test_imports_that_are_not_plain_count_as_present(editor, tmp_path, saved):
    snippet = (
        "# größe\nimport typing\nif typing.TYPE_CHECKING:\n    import pandas\n"
        "try:\n    import pyarrow as json\nexcept ImportError:\n    import json\n"
        "def load():\n    from PIL import (\n        Image,\n    )\nimport p$0\n"
    )
    labels = editor.labels(editor.open(tmp_path / "app.py", saved(snippet)))
    assert labels
    assert not {"pandas", "pyarrow", "PIL"} & set(labels)
