"""Configuration that fuzzing has found the workspace's readers to fail on."""

from support.files import write_files

from alongside.workspace import source_files


def test_a_malformed_ignore_pattern_is_passed_over(tmp_path):
    write_files(tmp_path, {".gitignore": "[z-a].py\nb.py\n", "a.py": "", "b.py": ""})
    assert list(source_files(tmp_path)) == [tmp_path / "a.py"]
