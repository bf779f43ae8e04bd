from support.editor import usual_forms

HEAD = "%load_ext autoreload\n!ls data\nimport pandas as pd\n"


@usual_forms
def test_context_crosses_cells_but_not_other_languages(editor, tmp_path, saved):
    cells = [HEAD, "%%time\nimport seaborn\nt = '🚀'; import $0\n", "%%bash\nimport numpy\n"]
    _, second, _ = editor.open_notebook(tmp_path / "a.ipynb", [saved(cell) for cell in cells])
    labels = editor.labels(second)
    assert "numpy" in labels[:5]
    assert not {"pandas", "seaborn"} & set(labels)
    editor.accept(second, "numpy")
    assert second.text == saved("%%time\nimport seaborn\nt = '🚀'; import numpy as np\n")


@usual_forms
def test_import_goes_below_a_cell_magic(editor, tmp_path, saved):
    [cell] = editor.open_notebook(tmp_path / "a.ipynb", [saved("%%time\nprint('🚀', n$0p.pi)\n")])
    assert editor.choose(cell, "Import numpy") == [cell]
    lines = [line for line in cell.text.removeprefix("\ufeff").splitlines() if line]
    assert lines == ["%%time", "import numpy as np", "print('🚀', np.pi)"]
    assert editor.titles(cell) == []


def test_a_cell_that_turns_into_markup_is_no_longer_code(editor, tmp_path):
    first, second = editor.open_notebook(tmp_path / "a.ipynb", ["import numpy as np", "n$0p.pi"])
    for kind, is_missing in (1, True), (2, False):
        editor.change_notebook(first.notebook, {"data": [{"kind": kind, "document": first.uri}]})
        assert bool(editor.titles(second)) == is_missing


def test_fix_names_the_cell_that_uses_the_name(editor, tmp_path):
    _, second = editor.open_notebook(tmp_path / "a.ipynb", [HEAD, "pd.Series(n$0p.ones(3))"])
    assert editor.choose(second, "Import numpy") == [second]
    assert second.text.startswith("import numpy as np\n")


def test_cells_come_and_go(editor, tmp_path):
    [use] = editor.open_notebook(tmp_path / "a.ipynb", ["n$0p.ones(3)"])
    [added] = editor.splice_cells(use.notebook, 0, [], ["import num$0py as np"])
    assert editor.titles(use) == []
    assert editor.span(added.text, editor.hover(added).range) == (7, 12)
    editor.splice_cells(use.notebook, 0, [added], [])
    assert editor.titles(use)[0] == "Import numpy as np"


def test_dependency_goes_to_the_notebooks_project(editor, write, tmp_path):
    write("requirements.txt", "flask\n")
    [cell] = editor.open_notebook(tmp_path / "a.ipynb", ["import pan$0das"])
    assert [changed.text for changed in editor.choose(cell, "Add pandas")] == ["flask\npandas\n"]


def test_script_block_is_edited_in_its_cell(editor, tmp_path):
    cells = ["x = 1", '# /// script\n# dependencies = ["click"]\n# ///', "import pan$0das"]
    _, block, use = editor.open_notebook(tmp_path / "a.ipynb", cells)
    assert editor.choose(use, "Add pandas") == [block]
    assert '# dependencies = ["click", "pandas' in block.text


def test_notebook_opened_as_json_is_left_alone(editor, tmp_path):
    text = '{"cells": [{"cell_type": "code", "source": ["n$0p.ones(3)"]}]}'
    assert editor.titles(editor.open(tmp_path / "a.ipynb", text, "json")) == []
