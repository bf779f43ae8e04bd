"""An install command reaches its program with the same arguments in each shell.

Run by `make shells-test`. sh and PowerShell are the real ones. cmd.exe exists only on Windows, so
its lines are read by mslex, which implements its rules.
"""

import json
import os
import random
import shlex
import subprocess
import sys

import mslex
import pytest

from alongside.ecosystems import LANGUAGES, ecosystem_of
from alongside.quoting import for_shell

SHELLS = {
    "sh": ["/bin/sh"],
    "pwsh": [os.environ["POWERSHELL"], "-NoProfile", "-NonInteractive", "-File"],
}
PROGRAMS = [".venv/bin/python", "my env/python", "Zoë's (x86) & co/100%PATH%/$HOME/python"]
PACKAGES = ["@types/node", "zope.interface", "fakerphp/faker", "uvicorn[standard]", "1e3", "7kb"]
SOURCE = "https://ann@example.com/a%20b%2Fc?x=1&y=2"
_LETTERS = "ab-. ,;=@#$%&|<>^()[]{}!`'\u2019\\é"


def argument_lists():
    managers = [
        m for each in LANGUAGES for m in ecosystem_of(each).package_managers.by_name.values()
    ]
    commands = [
        manager.add_command(package, True, SOURCE * bool(manager.source_option))
        for manager in managers
        for package in PACKAGES
        if manager.has_command
    ]
    chance = random.Random(0)
    odd = [["".join(chance.choices(_LETTERS, k=5)) for _ in range(8)] for _ in range(40)]
    return [sorted({word for command in commands for word in shlex.split(command)}), *odd]


@pytest.mark.parametrize("shell", SHELLS)
def test_a_real_shell_passes_the_arguments_on(shell, tmp_path):
    for program in (tmp_path / name for name in PROGRAMS):
        program.parent.mkdir(parents=True)
        program.write_text(
            f"#!{sys.executable} -IS\nimport json, sys\nprint(json.dumps(sys.argv[1:]))"
        )
        program.chmod(0o755)
    cases = [(PROGRAMS[n % len(PROGRAMS)], words) for n, words in enumerate(argument_lists())]
    lines = (for_shell(shlex.join([program, *words]), shell) for program, words in cases)
    (tmp_path / "script.ps1").write_text("\n".join(lines), encoding="utf-8")
    done = subprocess.run(
        [*SHELLS[shell], "script.ps1"],
        cwd=tmp_path,
        env={
            "HOME": str(tmp_path),
            "PATH": os.environ["PATH"],
            "POWERSHELL_TELEMETRY_OPTOUT": "1",
            "POWERSHELL_UPDATECHECK": "Off",
        },
        capture_output=True,
        text=True,
    )
    assert done.stderr == ""
    assert [*map(json.loads, done.stdout.splitlines())] == [words for _, words in cases]


@pytest.mark.parametrize("program", PROGRAMS)
def test_cmd_reads_the_same_words(program):
    for words in argument_lists():
        line = for_shell(shlex.join([program, *words]), "cmd.exe")
        # `check` refuses a line in which cmd.exe would find an operator or a variable.
        assert mslex.split(line, like_cmd=True, check=True) == [program.replace("/", "\\"), *words]
