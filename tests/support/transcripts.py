"""Runs the commands in a page's `console` blocks.

`python tests/support/transcripts.py PAGE...` rewrites the blocks with today's output.
"""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

CHECKOUT = Path(__file__).parents[2]
BLOCK = re.compile(r"(?<=^```console\n).*?(?=^```$)", re.M | re.S)
STEP = re.compile(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", re.M)


def steps(page):
    """Each command, with the output that the page shows for it."""
    blocks = BLOCK.findall(page.read_text(encoding="utf-8"))
    return [step for block in blocks for step in STEP.findall(block)]


class Terminal:
    """A new user's shell, which starts beside a copy of examples/."""

    def __init__(self, home):
        self.home = home
        self.folder = home / "checkout"
        shutil.copytree(CHECKOUT / "examples", self.folder / "examples")

    def run(self, command):
        """Return both of the command's streams as one text."""
        if command.startswith("cd "):
            self.folder = Path(self.run(f"({command} && pwd)").strip())
            return ""
        variables = {
            "HOME": str(self.home),
            "ALONGSIDE_HOME": str(self.home / "alongside"),
            "PATH": sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"],
            "COLUMNS": "100",
        }
        return subprocess.run(
            command,
            shell=True,
            cwd=self.folder,
            env=os.environ | variables,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        ).stdout


def rewrite(page):
    with tempfile.TemporaryDirectory() as home:
        terminal = Terminal(Path(home))

        def replay(block):
            return STEP.sub(lambda step: f"$ {step[1]}\n{terminal.run(step[1])}", block[0])

        page.write_text(BLOCK.sub(replay, page.read_text(encoding="utf-8")), encoding="utf-8")


if __name__ == "__main__":
    for name in sys.argv[1:]:
        rewrite(Path(name))
