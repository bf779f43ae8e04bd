import json

from support.command import run
from support.files import write_files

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
