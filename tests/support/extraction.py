"""Real repositories, and the real `alongside-train extract`."""

import os
import shlex
import shutil
import signal
import subprocess
import time
from pathlib import Path

from support.command import COMMAND
from support.files import write_files

from alongside_trainer.corpus.tables import read_corpus

TRAINER = COMMAND.with_name("alongside-train")


def train(*arguments):
    return subprocess.run([TRAINER, *arguments], capture_output=True, encoding="utf-8")


def extract(*arguments, out):
    result = train("extract", *arguments, "--out", out, "--jobs", "1")
    assert result.returncode == 0, result.stderr
    return result


def modules(corpus, language="python"):
    """The modules that each file imports, by project."""
    found = {}
    for file in read_corpus(corpus, language).files:
        found.setdefault(file.project, []).append(sorted({i.module for i in file.usage.imports}))
    return {project: sorted(files) for project, files in found.items()}


def git(folder, *arguments, month="2019-06"):
    date = f"{month}-01T12:00:00Z"
    identity = "-c", "user.name=Test", "-c", "user.email=test@example.invalid"
    subprocess.run(
        ["git", "-C", folder, *identity, *arguments],
        env=os.environ | {"GIT_COMMITTER_DATE": date, "GIT_CONFIG_GLOBAL": os.devnull},
        check=True,
        capture_output=True,
    )


def commit(folder, files, month="2019-06"):
    write_files(folder, files)
    git(folder, "init")
    git(folder, "add", "--all")
    git(folder, "commit", "--message", "Work", month=month)
    return folder


def write_team(folder, count):
    """Small repositories with no version control, of which no two are clones."""
    for number in range(count):
        files = {f"{name}.py": f"import flask, {name}{number}\n" for name in ("first", "second")}
        write_files(folder / f"team{number:02}", files | {"requirements.txt": "flask\n"})
    return folder


class Gate:
    """A `git` that holds up the first worker to reach the repository called "gate"."""

    def __init__(self, folder):
        self._worker, self._open = folder / "worker", folder / "open"
        worker, opened, real = map(
            shlex.quote, map(str, (self._worker, self._open, shutil.which("git")))
        )
        script = f"""#!/bin/sh
            case "$*" in */gate/*)
                echo $PPID > {worker}.new; mv {worker}.new {worker}
                while [ ! -e {opened} ]; do sleep 0.05; done;;
            esac
            exec {real} "$@"
        """
        write_files(folder, {"git": script}).joinpath("git").chmod(0o755)
        self.path = f"{folder}{os.pathsep}{os.environ['PATH']}"

    def held_worker(self):
        deadline = time.monotonic() + 120
        while not self._worker.exists():
            assert time.monotonic() < deadline, "no worker reached the gate"
            time.sleep(0.05)
        return int(self._worker.read_text())

    def open(self):
        self._open.touch()


def top_module(module, name):
    return module.partition(".")[0]


def top_module_after_one_death(marker, module, name):
    """Kills the first process that meets the module "fatal"."""
    if module == "fatal" and not Path(marker).exists():
        Path(marker).touch()
        os.kill(os.getpid(), signal.SIGKILL)
    return top_module(module, name)
