from support.command import answer, run
from support.files import write_files


def test_a_library_is_explained_with_its_evidence(tmp_path):
    found = answer("explain", "scikit-learn", "-n", "3", cwd=tmp_path)
    assert (found["library"], found["package"]) == ("sklearn", "scikit-learn")
    assert len(found["companions"]) == 3
    text = run("explain", "sklearn", "-n", "3", cwd=tmp_path).stdout
    for companion in found["companions"]:
        assert f"{companion['together']:,} of {companion['total']:,}" in text


def test_counts_that_would_mislead_are_left_out(tmp_path):
    assert "repositories" not in run("explain", "os", cwd=tmp_path).stdout
    namespace = answer("explain", "google", cwd=tmp_path)
    assert (namespace["companions"], namespace["category"]) == ([], None)


def test_an_installed_summary_is_shown_as_plain_text_on_any_console(tmp_path):
    files = {
        "package.json": '{"dependencies": {"express": "5"}}',
        "node_modules/express/package.json": '{"version": "5.1.0", "description": "快\\u001b[2J"}',
    }
    write_files(tmp_path, files)
    arguments = "explain", "express", "--language", "typescript"
    text = run(*arguments, cwd=tmp_path, PYTHONIOENCODING="cp1252").stdout
    assert "express (declared)" in text
    assert "5.1.0" in text
    assert "\\u5feb\\x1b[2J" in text


def test_a_retired_package_is_not_given_its_successors_facts(tmp_path):
    found = answer("explain", "pycrypto", cwd=tmp_path)
    assert (found["package"], found["status"]) == ("pycrypto", "retired")
    assert (found["successor"], found["latest"]) == ("pycryptodome", "2.6.1")
    successor = answer("explain", "Crypto", cwd=tmp_path)
    assert successor["status"] == "active"
    assert all(found[fact] != successor[fact] for fact in ("link", "latest", "released"))
