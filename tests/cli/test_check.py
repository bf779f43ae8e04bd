import json

import pytest
from support.command import run
from support.files import write_files
from support.small_projects import STACKS

FILES = {"requirements.txt": "flask\n", "src/app.py": "import flask\nimport yaml\n"}


def test_a_finding_names_its_place_once_and_fails_the_run(tmp_path):
    result = run("check", ".", "src/app.py", cwd=write_files(tmp_path, FILES))
    [line] = result.stdout.replace("\\", "/").splitlines()
    assert line.startswith("src/app.py:2:8: ")
    assert "pyyaml" in line.lower()
    assert result.returncode == 1


def test_findings_as_json(tmp_path):
    write_files(tmp_path, {"requirements.txt": "flask\nreqeusts\n"})
    result = run("check", "--json", cwd=tmp_path)
    [finding] = json.loads(result.stdout)
    assert (finding["path"], finding["line"], result.returncode) == ("requirements.txt", 2, 1)


def test_a_sound_project_passes(tmp_path):
    result = run("check", cwd=write_files(tmp_path, FILES | {"requirements.txt": "flask\nPyYAML"}))
    assert (result.returncode, result.stdout) == (0, "")


def test_a_ruby_scripts_own_gems_are_checked(tmp_path):
    script = 'require "bundler/inline"\ngemfile do\n  gem "nokogirii"\nend\n'
    result = run("check", "--json", cwd=write_files(tmp_path, {"tool.rb": script}))
    assert [(found["path"], found["line"]) for found in json.loads(result.stdout)] == [
        ("tool.rb", 3)
    ]


def test_fail_on_chooses_the_kinds_that_fail(tmp_path):
    write_files(tmp_path, FILES | {"requirements.txt": "flask\nzq-private\n"})
    assert run("check", "--fail-on", "typo,malicious", cwd=tmp_path).returncode == 0
    result = run("check", "--fail-on", "unknown", "--format", "json", cwd=tmp_path)
    fails = {each["kind"]: each["fails"] for each in json.loads(result.stdout)}
    assert (fails, result.returncode) == ({"unknown": True, "undeclared": False}, 1)
    result = run("check", "--fail-on", "unknwon", cwd=tmp_path)
    assert (result.returncode, "unresolved" in result.stderr) == (2, True)


def test_a_baseline_accepts_what_was_found_wherever_it_moves(tmp_path):
    def check():
        result = run("check", "--baseline", "accepted.json", "--json", cwd=tmp_path)
        return [each["package"] for each in json.loads(result.stdout)], result.returncode

    write_files(tmp_path, FILES)
    assert check() == ([], 0)
    write_files(tmp_path, {"src/app.py": "import bs4\n", "src/other.py": "\n\nimport yaml\n"})
    assert check() == (["beautifulsoup4"], 1)


def test_a_baseline_never_accepts_malware(tmp_path):
    write_files(tmp_path, {"requirements.txt": "reqeusts\n"})
    assert run("check", "--baseline", "accepted.json", cwd=tmp_path).returncode == 1


def test_another_file_is_no_baseline(tmp_path):
    result = run("check", "--baseline", "requirements.txt", cwd=write_files(tmp_path, FILES))
    assert (result.returncode, "not a baseline" in result.stderr) == (2, True)
    assert (tmp_path / "requirements.txt").read_text() == "flask\n"


def test_a_files_name_stays_text_in_annotations(tmp_path):
    write_files(tmp_path, {"requirements.txt": "", "a,b %0A.py": "import yaml\n"})
    assert run("check", "--format", "github", cwd=tmp_path).stdout == (
        "::error file=a%2Cb %250A.py,line=1,col=8,title=undeclared"
        "::yaml is imported, but pyyaml is not declared.\n"
    )
    [log] = json.loads(run("check", "--format", "sarif", cwd=tmp_path).stdout)["runs"]
    [result] = log["results"]
    assert (result["ruleId"], result["level"]) == ("undeclared", "error")
    assert result["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "a%2Cb%20%250A.py"},
        "region": {"startLine": 1, "startColumn": 8},
    }


# The other manifests need a version, which the pack may lack.
@pytest.mark.parametrize("language", ["python", "javascript", "ruby"])
def test_fix_declares_what_is_undeclared(tmp_path, language):
    stack = STACKS[language]
    write_files(tmp_path, stack.project(imports=stack.module))
    result = run("check", "--fix", cwd=tmp_path)
    assert (result.returncode, result.stdout) == (0, "")
    assert stack.package in (tmp_path / stack.manifest).read_text()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_fix_keeps_the_files_form_and_removes_nothing(tmp_path, encoding):
    manifest = tmp_path / "requirements.txt"
    manifest.write_bytes("# é\r\nflask\r\n".encode(encoding))
    manifest.chmod(0o640)
    mode = manifest.stat().st_mode
    write_files(tmp_path, {"a.py": "import yaml, bs4, zqmissing\n"})
    result = run("check", "--fix", cwd=tmp_path)
    assert (result.returncode, result.stdout.count("unresolved")) == (1, 1)
    lines = manifest.read_bytes().decode(encoding).split("\r\n")
    assert sorted(lines) == ["", "# é", "beautifulsoup4", "flask", "pyyaml"]
    assert manifest.stat().st_mode == mode


def test_fix_leaves_a_file_in_a_legacy_encoding_alone(tmp_path):
    before = "# é\nflask\n".encode("latin-1")
    (write_files(tmp_path, FILES) / "requirements.txt").write_bytes(before)
    result = run("check", "--fix", cwd=tmp_path)
    assert (result.returncode, "pyyaml was not added" in result.stderr) == (1, True)
    assert (tmp_path / "requirements.txt").read_bytes() == before


def test_a_mistake_in_the_configuration_is_reported(tmp_path):
    write_files(tmp_path, FILES | {"alongside.toml": '[check]\nignore-kinds = ["unsued"]\n'})
    assert "'unsued' is no kind" in run("check", cwd=tmp_path).stderr


def test_a_first_baseline_holds_only_what_could_not_be_fixed(tmp_path):
    write_files(tmp_path, FILES | {"src/other.py": "import zqmissing\n"})
    assert run("check", "--fix", "--baseline", "accepted.json", cwd=tmp_path).returncode == 0
    assert "pyyaml" in (tmp_path / "requirements.txt").read_text()
    accepted = json.loads((tmp_path / "accepted.json").read_text())["findings"]
    assert [each["package"] for each in accepted] == ["zqmissing"]


def test_each_sarif_result_has_a_described_rule(tmp_path):
    write_files(tmp_path, FILES | {"requirements.txt": "flask\nsklearn\n"})
    [log] = json.loads(run("check", "--format", "sarif", cwd=tmp_path).stdout)["runs"]
    described = {rule["id"] for rule in log["tool"]["driver"]["rules"] if rule["shortDescription"]}
    assert described == {each["ruleId"] for each in log["results"]} == {"retired", "undeclared"}
