import json

import pytest
from support.saved_forms import FORMS
from support.sources import OWN_MODULES, imports_in, parse

from alongside.ecosystems import language_named
from alongside.source.notebook import Notebook
from alongside.text import Insertion, apply

PYTHON = language_named("python")
CELLS = [
    "%load_ext autoreload\n!ls 'data\nimport pandas as pd",
    "%%time\nimport seaborn\n",
    "%%bash\nimport shot.png",
]


def modules(source):
    return [site.imported.module for site in source.imports()]


@pytest.mark.parametrize("save", FORMS.values())
def test_context_spans_the_python_cells(save):
    notebook = Notebook(PYTHON, [save(cell) for cell in CELLS])
    assert modules(notebook.source) == ["pandas", "seaborn"]
    assert notebook.source.cursor(notebook.offset_of(2, len(save("%%bash\nimport s")))) is None


def test_names_span_the_cells():
    cells = ["files = !ls a\nb?", "for f in files:\n    !rm {f}\n%time c = np.e", "display(c, plt)"]
    notebook = Notebook(PYTHON, cells)
    assert [use.name for use in notebook.source.unbound()] == ["np", "plt"]
    notebook.update(["import numpy as np", *cells])
    assert [use.name for use in notebook.source.unbound()] == ["plt"]


@pytest.mark.parametrize("saving", ["lf", "crlf", "bom"])
@pytest.mark.parametrize(
    "cell",
    [
        "«import numpy\nimport yaml»",
        "%%time\n«\nimport numpy\nimport yaml\n\n»numpy.e",
        "%%time\n«import numpy\n»import seaborn«\nimport yaml»",
        "%pip install numpy\n«\nimport numpy\nimport yaml\n\n»numpy.e",
        "«import numpy\nimport yaml\n\n»%time numpy.e",
        "x = 1\n%pip install numpy\n«\nimport numpy\nimport yaml\n»numpy.e",
        "%%bash\nls",
    ],
)
def test_an_import_goes_in_the_cell_that_asks(cell, saving):
    parts = FORMS[saving](cell).replace("»", "«").split("«")
    original = "".join(parts[::2])
    notebook = Notebook(PYTHON, ["import os", original, "x = 1"])
    wanted = imports_in("import numpy, yaml", ".py")
    made = notebook.source.add_imports(wanted, notebook.offset_of(1, len(original)), OWN_MODULES)
    places = [notebook.place_of(insertion.offset) for insertion in made]
    assert all(index == 1 for index, _ in places)
    local = [Insertion(offset, new.text) for (_, offset), new in zip(places, made, strict=True)]
    expected = "".join(parts) if "\n" in original else "".join(parts).replace("\r", "")
    assert apply(original, local).rstrip() == expected


def test_a_notebook_on_disk():
    cells = [{"cell_type": "code", "source": cell.splitlines(keepends=True)} for cell in CELLS]
    document = {"cells": [{"cell_type": "markdown", "source": "import prose"}, *cells]}
    assert modules(parse(json.dumps(document), ".ipynb")) == ["pandas", "seaborn"]
    document["metadata"] = {"kernelspec": {"language": "julia"}}
    assert modules(parse(json.dumps(document), ".ipynb")) == []


@pytest.mark.parametrize("document", ["", "{", "[]", '{"cells": [1]}', '{"cells": null}'])
def test_a_damaged_notebook_has_no_imports(document):
    assert modules(parse(document, ".ipynb")) == []
