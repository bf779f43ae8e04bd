"""However a command fails, it prints no traceback, and its status is not that of a finding."""

import os
import signal
import subprocess

import pytest
from support.command import COMMAND, run
from support.extraction import TRAINER, write_team
from support.files import write_files


def in_shell(line, cwd, **environment):
    """`line` has `$0` for alongside, and `$1` for alongside-train."""
    command = ["sh", "-c", line, COMMAND, TRAINER]
    return subprocess.run(
        command, cwd=cwd, env=os.environ | environment, capture_output=True, text=True
    )


@pytest.mark.parametrize(
    ("line", "status"),
    [
        ('"$0" check clean >&-', 0),
        ('"$0" check clean 2>&-', 0),
        ('"$0" check clean <&- >&- 2>&-', 0),
        ('"$0" check undeclared >&-', 1),
        ('"$0" check gone 2>&-', 2),
        ('"$0" check gone 2</dev/null', 2),
        ('"$0" check undeclared 1</dev/null', 2),
        ('"$0" suggest --with flask >&-', 0),
        ('"$1" extract clean --out corpus --jobs 1 >&- 2>&-', 0),
        ('"$1" publish gone.pack --out packs 2>&-', 2),
    ],
)
def test_closed_and_unwritable_streams(tmp_path, line, status):
    for name, declared in ("clean", "flask\n"), ("undeclared", "numpy\n"):
        write_files(tmp_path / name, {"app.py": "import flask\n", "requirements.txt": declared})
    result = in_shell(line, tmp_path)
    assert (result.returncode, result.stdout) == (status, "")
    assert result.stderr.count("\n") <= 1


@pytest.mark.parametrize("command", ["check", "serve", "feedback list", "models list"])
def test_a_home_of_no_user(tmp_path, command):
    result = run(*command.split(), cwd=tmp_path, ALONGSIDE_HOME="~nouser/x")
    assert result.returncode == 2
    assert result.stderr.startswith("alongside: ALONGSIDE_HOME is ~nouser/x")
    assert not any(tmp_path.iterdir())


@pytest.mark.parametrize("line", ['"$0" suggest --with flask', '"$1" publish a.pack --out packs'])
@pytest.mark.parametrize(
    ("fault", "status", "message"),
    [
        ("bytearray(2**60)", 2, "out of memory"),
        ("{}['https://ann:hunter2@example.com']", 2, "unexpected KeyError: 'https://example.com'"),
        (f"import signal; signal.raise_signal({signal.SIGINT:d})", 130, ""),
    ],
)
def test_a_failure_while_a_library_loads(tmp_path, line, fault, status, message):
    broken = write_files(tmp_path / "broken", {"numpy.py": fault})
    result = in_shell(line, tmp_path, PYTHONPATH=str(broken))
    assert result.returncode == status
    assert message in result.stderr
    assert result.stderr.count("\n") == bool(message)


def test_ctrl_c_while_a_worker_starts(tmp_path):
    interrupt = """
import contextlib, os, signal, sys
if "--multiprocessing-fork" in sys.orig_argv:
    with contextlib.suppress(FileExistsError):
        os.mkdir("pressed")
        os.killpg(0, signal.SIGINT)
"""
    startup = write_files(tmp_path / "startup", {"sitecustomize.py": interrupt})
    result = subprocess.run(
        [TRAINER, "extract", write_team(tmp_path / "code", 2), "--out", "corpus", "--jobs", "2"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(startup)},
        capture_output=True,
        start_new_session=True,
    )
    assert result.returncode == 130
    assert b"Traceback" not in result.stderr


@pytest.mark.parametrize("command", ["models pull", "models import", "models pull --from", "check"])
@pytest.mark.parametrize("scheme", ["ftp://", "htps:/"])
def test_a_misplaced_address_is_not_repeated(tmp_path, command, scheme):
    result = run(*command.split(), f"{scheme}ann:hunter2@127.0.0.1/a?sig=hunter2", cwd=tmp_path)
    assert result.returncode == 2
    assert "hunter2" not in result.stderr
