"""Installs Alongside as a user would, away from the checkout.

This needs a package index, so `make install-test` runs it and a plain `pytest` does not.
"""

import json
import os
import subprocess
import sys
import tomllib
import venv
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).parents[2]


def output_of(*command, cwd):
    return subprocess.run(command, cwd=cwd, check=True, stdout=subprocess.PIPE, text=True).stdout


def built_wheel(folder):
    """By way of the source distribution, so a file that either of them lacks is found out."""
    output_of(sys.executable, "-m", "build", "--outdir", folder, CHECKOUT, cwd=folder)
    [wheel] = folder.glob("*.whl")
    return ["--only-binary", ":all:", wheel]


def git_url(folder):
    return [f"git+{CHECKOUT.as_uri()}"]


@pytest.mark.parametrize("source", [built_wheel, git_url])
def test_an_installed_copy_gives_suggestions(tmp_path, source):
    venv.create(tmp_path / "environment", with_pip=True)
    scripts = tmp_path / "environment" / ("Scripts" if os.name == "nt" else "bin")
    output_of(scripts / "python", "-m", "pip", "install", *source(tmp_path), cwd=tmp_path)
    assert "torch" not in output_of(scripts / "python", "-m", "pip", "list", cwd=tmp_path)

    def alongside(*arguments):
        return json.loads(output_of(scripts / "alongside", *arguments, "--json", cwd=tmp_path))

    (tmp_path / "report.py").write_text("import pandas as pd\n")
    (tmp_path / "server.ts").write_text('import express from "express";\n')
    assert "sklearn" in [each["library"] for each in alongside("suggest", "report.py")]
    assert "cors" in [each["library"] for each in alongside("suggest", "server.ts")]
    assert alongside("explain", "cv2")["package"] == "opencv-python"
    assert alongside("check", "report.py") == []
    [site_packages] = (tmp_path / "environment").glob("[Ll]ib/**/site-packages")
    assert [name for name in tracked_files() if not (site_packages / name).is_file()] == []


def tracked_files():
    """Where each file of the three packages belongs in an installation."""
    settings = tomllib.loads((CHECKOUT / "pyproject.toml").read_text(encoding="utf-8"))
    for package, folder in settings["tool"]["setuptools"]["package-dir"].items():
        for name in output_of("git", "ls-files", cwd=CHECKOUT / folder).splitlines():
            yield f"{package}/{name}"
