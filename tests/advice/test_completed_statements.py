"""Every row that completion offers for the packs' libraries leaves a whole import statement."""

import ast

import numpy as np
import pytest

from alongside.advice.context import Context
from alongside.advice.import_completion import complete_import
from alongside.ecosystems import language_named
from alongside.model.model_input import ModelInput
from alongside.model.store import load_model
from alongside.source.imports import FileUsage

LIBRARIES = 60


@pytest.mark.parametrize(
    ("name", "start", "ending"),
    [
        ("python", "import ", ""),
        ("python", "from ", ""),
        ("javascript", "import ", '"'),
        ("javascript", "import x from '", "'"),
        ("java", "import ", ";"),
        ("java", "import static ", ";"),
        ("csharp", "using ", ";"),
        ("php", "<?php\nuse ", ";"),
        ("ruby", "require('", "')"),
    ],
)
def test_a_row_leaves_one_import_of_its_library(name, start, ending):
    language, model = language_named(name), load_model(name)
    catalogue, suffix = model.catalogue, language.suffixes[0]
    context = Context(language, model, ModelInput(FileUsage()))
    rows = set()
    for library in np.flatnonzero(catalogue.advisable & catalogue.importable)[:LIBRARIES]:
        for typed in catalogue.names[library][:3], catalogue.names[library][:-2]:
            source = language.parse(f"{start}{typed}\n", suffix)
            if cursor := source.cursor(len(start + typed)):
                rows.update(row[:2] for row in complete_import(context, source, cursor))
    assert rows
    for library, text in rows:
        assert text.removesuffix(";" * (name == "javascript")).endswith(ending), text
        (site,) = language.parse(f"{start}{text}\n", suffix).imports()
        found = catalogue.find(*site.imported[:2])
        assert found is not None, text
        assert catalogue.names[found].startswith(library), text
        if name == "python":
            ast.parse(start + text)
            assert text != "cv2 import cv2"
