import os
import subprocess
import sys

import pytest
from support.command import COMMAND, run
from support.files import write_files

from alongside import __version__


def test_the_version(tmp_path):
    assert run("--version", cwd=tmp_path).stdout == f"alongside {__version__}\n"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("", "COMMAND"),
        ("suggest gone.py", "gone.py: No such file"),
        ("check gone", "gone: No such file"),
        ("suggest notes.md", "--language"),
        ("suggest notes.md --with flask", "not allowed with"),
        ("suggest --with flask -n 0", "whole number"),
        ("suggest --with flask --language cobol", "python or javascript"),
        ("suggest --with flask,pandsa", "Did you mean pandas"),
        ("explain express --language python", "add --language javascript"),
        ("search", "say what to search for"),
        ("search csv --category zq", "There are: "),
        ("search csv --with express,body-parsr", "Did you mean body-parser"),
        ("alternatives reqeusts", "Did you mean requests"),
        ("analogy flask jinja2", "required: B"),
        ("explain expresss --language js", "Did you mean express"),
        ("explain matplotlob", "Did you mean matplotlib"),
    ],
)
def test_a_mistake_gets_a_message_and_status_two(tmp_path, arguments, message):
    result = run(*arguments.split(), cwd=write_files(tmp_path, {"notes.md": ""}))
    assert (result.returncode, result.stdout) == (2, "")
    assert message in result.stderr
    assert "Traceback" not in result.stderr


def test_a_closed_pipe_ends_the_command_quietly(tmp_path):
    reader, writer = os.pipe()
    os.close(reader)
    command = [COMMAND, "suggest", "--with", "flask"]
    result = subprocess.run(command, cwd=tmp_path, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (result.returncode, result.stderr) == (141, b"")


def test_modules_in_the_working_folder_are_never_run(tmp_path):
    names = "json.py", "argparse.py", "numpy.py"
    write_files(tmp_path, dict.fromkeys(names, "raise SystemExit('the project was run')"))
    result = subprocess.run(
        [sys.executable, "-m", "alongside", "suggest", "json.py"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": "."},
        capture_output=True,
    )
    assert (result.returncode, result.stderr) == (0, b"")


def test_suggest_leaves_the_slow_libraries_unloaded(tmp_path):
    write_files(tmp_path, {"app.py": "import flask\n"})
    log = run("suggest", "app.py", cwd=tmp_path, PYTHONPROFILEIMPORTTIME="1").stderr
    loaded = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "numpy" in loaded
    assert not loaded & {"asyncio", "lsprotocol", "pygls", "torch"}
