"""The real package managers read a manifest before and after an edit, offline.

Run by `make managers-test`. Each must list the old dependencies and the new one.
"""

import json
import os
import subprocess
import tarfile
import tomllib
from pathlib import Path
from zipfile import ZipFile

import pytest
from support.declaring import declared
from support.files import write_files

TOOLS = Path(os.environ["PACKAGE_MANAGERS"])
NEW = "lodash"

POETRY = """
from poetry.factory import Factory
package = Factory().create_poetry().package
print(*(dependency.name for dependency in package.all_requires))
"""
PIPENV = """
from pipenv.project import Project
print(*Project().pipfile.all_packages)
"""


def run(folder, *command):
    home = folder.parent / "tools-home"
    environment = {"PATH": os.environ["PATH"], "HOME": str(home), "NO_UPDATE_NOTIFIER": "1"}
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def by_poetry(folder):
    return run(folder, TOOLS / "bin/python", "-c", POETRY).split()


def by_pipenv(folder):
    return run(folder, TOOLS / "bin/python", "-c", PIPENV).split()


def by_uv(folder):
    """uv resolves every package from a folder of empty wheels."""
    wheels = folder.parent / "wheels"
    wheels.mkdir(exist_ok=True)
    for name in "click", "black", "rich", NEW:
        with ZipFile(wheels / f"{name}-1.0-py3-none-any.whl", "w") as wheel:
            metadata = f"Metadata-Version: 2.1\nName: {name}\nVersion: 1.0\n"
            wheel.writestr(f"{name}-1.0.dist-info/METADATA", metadata)
    options = "--offline", "--no-index", f"--find-links={wheels}", f"--python={TOOLS}/bin/python"
    (folder / "uv.lock").unlink()
    run(folder, TOOLS / "bin/uv", "lock", *options)
    locked = tomllib.loads((folder / "uv.lock").read_text())["package"]
    return [package["name"] for package in locked]


def install_empty_packages(folder):
    for name in "ms", NEW:
        manifest = json.dumps({"name": name, "version": "4.17.20"})
        write_files(folder, {f"node_modules/{name}/package.json": manifest})


def by_npm(folder):
    """npm checks the overrides, and locks the packages that are declared."""
    install_empty_packages(folder)
    (folder / "package-lock.json").unlink(missing_ok=True)
    run(folder, "npm", "install", "--offline", "--package-lock-only", "--no-audit")
    root = json.loads((folder / "package-lock.json").read_text())["packages"][""]
    return [*root.get("dependencies", ()), *root.get("devDependencies", ())]


def by_pnpm(folder):
    """Packing a package makes pnpm resolve its catalog entries."""
    pnpm = TOOLS / "node_modules/.bin/pnpm"
    run(folder, pnpm, "pack", "--config.manage-package-manager-versions=false")
    with tarfile.open(folder / "shop-1.0.0.tgz") as archive:
        packed = json.load(archive.extractfile("package/package.json"))
    return [*packed.get("dependencies", ()), *packed.get("devDependencies", ())]


def pyproject(text, lock):
    head = '[project]\nname = "shop"\nversion = "1"\nrequires-python = ">=3.11"\n'
    return {"pyproject.toml": head + text, f"{lock}.lock": ""}


def package_json(**fields):
    manifest = {"name": "shop", "version": "1.0.0", "dependencies": {"ms": "^4"}} | fields
    return {"package.json": json.dumps(manifest, indent=2)}


STANDARD, OWN = 'dependencies = ["click"]\n', '[tool.poetry.dependencies]\nclick = "*"\n'
GROUP = '[dependency-groups]\ndev = ["black"]\n'
OWN_GROUP = '[tool.poetry.group.dev.dependencies]\nblack = "*"\n'
EXTRA = '[project.optional-dependencies]\ncolour = ["rich"]\n'
PYPROJECTS = {
    "standard lists": STANDARD + GROUP,
    "Poetry's tables": OWN + OWN_GROUP,
    "empty standard lists": f"dependencies = []\n[dependency-groups]\ndev = []\n{OWN}{OWN_GROUP}",
    "both kinds of list": STANDARD + GROUP + OWN + OWN_GROUP,
    "extras beside Poetry's table": EXTRA + OWN,
    "an empty extra": f"[project.optional-dependencies]\ndev = []\n{OWN}",
    "a capital letter": STANDARD + GROUP.replace("dev", "Dev"),
    "uv's older list": f'{STANDARD}[tool.uv]\ndev-dependencies = ["black"]\n',
}
# Beside Poetry's table and no standard list, uv would have to download a build backend.
STATIC = {name: text for name, text in PYPROJECTS.items() if text.startswith("dependencies")}
INSTALLED = {f"node_modules/{NEW}/package.json": f'{{"name": "{NEW}", "version": "4.17.20"}}'}
CASES = {
    **{f"uv, {name}": (by_uv, pyproject(text, "uv")) for name, text in STATIC.items()},
    **{f"Poetry, {n}": (by_poetry, pyproject(text, "poetry")) for n, text in PYPROJECTS.items()},
    "Poetry, dynamic": (
        by_poetry,
        pyproject(f'dynamic = ["dependencies"]\n{EXTRA}{OWN}', "poetry"),
    ),
    "Poetry 1": (by_poetry, {"pyproject.toml": f"[tool.poetry]\npackage-mode = false\n{OWN}"}),
    "Pipenv": (by_pipenv, {"Pipfile": '[packages]\nclick = "*"\n'}),
    "npm": (by_npm, package_json() | INSTALLED),
    "npm, an override": (by_npm, package_json(overrides={f"{NEW}@4": "4.17.20"})),
    "pnpm, a catalog": (
        by_pnpm,
        package_json() | {"pnpm-workspace.yaml": f"catalogs:\n  old:\n    {NEW}: ^3.10.0\n"},
    ),
}


@pytest.mark.parametrize("dev", [False, True], ids=["runtime", "development"])
@pytest.mark.parametrize(("listed", "files"), CASES.values(), ids=CASES)
def test_the_manager_reads_one_more_dependency(shop, listed, files, dev):
    importer = "a.js" if "package.json" in files else "a.py"
    folder, edited = declared(shop, files, importer, NEW, dev)
    before = listed(folder)
    write_files(folder, edited)
    assert sorted(listed(folder)) == sorted([*before, NEW])
