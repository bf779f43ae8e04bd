"""Has a real package manager read projects before and after an edit. See `make managers-test`."""

import os
import re
import subprocess
from collections import Counter
from contextlib import closing
from fnmatch import fnmatchcase
from pathlib import Path
from typing import NamedTuple

import pytest
from support.declaring import declared_in
from support.files import write_files

from alongside.workspace import Workspace

TOOLS = Path(os.environ["PACKAGE_MANAGERS"])

PLAIN = {"LF": str}
CRLF = PLAIN | {"CRLF": lambda text: text.replace("\n", "\r\n")}
MARKED = PLAIN | {"CRLF and BOM": lambda text: text and "\ufeff" + text.replace("\n", "\r\n")}


class Case(NamedTuple):
    """`gains` has a shell pattern for each entry that the manager's list must gain."""

    files: dict[str, str]
    importer: str
    package: str
    dev: bool
    gains: tuple[str, ...]


def run(folder, *command, may_fail=False, **variables):
    """Return what the command prints. The folder above is its home, so no user's settings count."""
    environment = {
        "PATH": f"{TOOLS}/bin:{TOOLS}/node_modules/.bin:/usr/bin:/bin",
        "HOME": str(folder.parent),
        "LANG": "C.UTF-8",
    }
    done = subprocess.run(
        command, cwd=folder, env=environment | variables, capture_output=True, text=True
    )
    assert may_fail or done.returncode == 0, f"In {folder}:\n{done.stdout}{done.stderr}"
    return done.stdout


def versions_in(folder):
    """Return every version that the files below the folder mention, for a registry to offer."""
    texts = (path.read_text() for path in folder.rglob("*") if path.is_file())
    return sorted({found for text in texts for found in re.findall(r"\b\d+(?:\.\d+)+\b", text)})


def judged_by(read, cases, forms):
    """Return a test for each case, in each of the forms in which its files may be saved.

    `read` returns the manager's list for one project's folder.
    """
    return _tests(lambda top, folders: read, cases, forms, together=False)


def judged_together_by(read_all, cases, forms):
    """For a manager that is slow to start. `read_all` writes `list.txt` in each of the folders."""

    def reader(top, folders):
        read_all(top, folders)
        return lambda folder: (folder / "list.txt").read_text().splitlines()

    return _tests(reader, cases, forms, together=True)


def _tests(reader, cases, forms, together):
    saved_cases = {
        f"{name}, {form}": case._replace(files={n: saved(t) for n, t in case.files.items()})
        for name, case in cases.items()
        for form, saved in forms.items()
    }
    batches = {}

    @pytest.mark.parametrize("name", saved_cases)
    def test(name, tmp_path_factory):
        if name not in batches:
            top = tmp_path_factory.mktemp("judged")
            names = saved_cases if together else [name]
            pairs = {n: _write(top, number, saved_cases[n]) for number, n in enumerate(names)}
            batches.update(dict.fromkeys(pairs))
            read = reader(top, [folder for pair in pairs.values() for folder in pair])
            batches.update({n: (read, pair) for n, pair in pairs.items()})
        assert batches[name], "the manager did not run"
        read, pair = batches[name]
        before, after = (Counter(read(folder)) for folder in pair)
        gained, wanted = sorted((after - before).elements()), sorted(saved_cases[name].gains)
        assert not [entry for entry in before | after if entry.startswith("error")], pair
        assert not before - after, pair
        assert len(gained) == len(wanted), (gained, pair)
        assert all(map(fnmatchcase, gained, wanted)), (gained, pair)

    return test


def _write(top, number, case):
    """Return the project's folder, and that of a copy with the edit."""
    files = {case.importer: "", ".git/HEAD": "", **case.files}
    before = write_files(top / f"before{number}", files)
    with closing(Workspace([before])) as workspace:
        edited = declared_in(workspace, before, case.importer, case.package, case.dev)
    return before, write_files(
        top / f"after{number}", files | (edited if isinstance(edited, dict) else {})
    )
