"""uv, Poetry, PDM, Pipenv, Hatch and Pixi read Python's manifests."""

import json
import tomllib
from zipfile import ZipFile

from managers.judging import CRLF, MARKED, PLAIN, TOOLS, Case, judged_by, run

NEW = "arrow"

POETRY = """
from poetry.factory import Factory
package = Factory().create_poetry().package
print(*(dependency.name for dependency in package.all_requires))
"""
PIPENV = """
from pipenv.project import Project
print(*Project().pipfile.all_packages)
"""
PDM = """
from pdm.core import Core
groups = Core().create_project().all_dependencies
print(*(dependency.name for group in groups.values() for dependency in group))
"""
HATCH = """
import click
from hatch.cli import hatch
@hatch.command()
@click.pass_obj
def listed(app):
    print(*set(app.project.get_environment().dependencies))
hatch()
"""


def by_script(script):
    return lambda folder: run(folder, "python", "-c", script).split()


def uv(folder, *arguments):
    """uv resolves every package from a folder of empty wheels."""
    wheels = folder.parent / "wheels"
    wheels.mkdir(exist_ok=True)
    for name in "click", "black", "rich", NEW:
        with ZipFile(wheels / f"{name}-1.0-py3-none-any.whl", "w") as wheel:
            metadata = f"Metadata-Version: 2.1\nName: {name}\nVersion: 1.0\n"
            wheel.writestr(f"{name}-1.0.dist-info/METADATA", metadata)
    options = "--offline", "--no-index", f"--find-links={wheels}", f"--python={TOOLS}/bin/python"
    return run(folder, "uv", *arguments, *options)


def by_uv(folder):
    (folder / "uv.lock").unlink()
    uv(folder, "lock")
    return [entry["name"] for entry in tomllib.loads((folder / "uv.lock").read_text())["package"]]


def by_uv_pip(folder):
    files = folder.glob("requirements*.txt")
    return uv(folder, "pip", "compile", "--no-header", "--no-annotate", *files).split()


def by_hatch(folder):
    """What the project needs, and what the environment that runs its tests installs."""
    environments = json.loads(run(folder, "hatch", "env", "show", "--json"))
    written = "".join(path.read_text() for path in folder.glob("*.toml"))
    name = next((n for n in ("hatch-test", "test") if f"envs.{n}]" in written), "default")
    name = next(each for each in environments if each.partition(".")[0] == name)
    return run(folder, "python", "-c", HATCH, f"--env={name}", "listed").split()


def by_pixi(folder):
    """What any of the environments installs."""
    (folder / "pixi.lock").unlink(missing_ok=True)
    environments = json.loads(run(folder, "pixi", "info", "--json"))["environments_info"]
    return {n for each in environments for n in each["dependencies"] + each["pypi_dependencies"]}


def cases(projects, gain=NEW):
    return {
        f"{name}, {'development' if dev else 'runtime'}": Case(files, "a.py", NEW, dev, (gain,))
        for name, files in projects.items()
        for dev in (False, True)
    }


def pyproject(text, manager=""):
    head = '[project]\nname = "shop"\nversion = "1"\nrequires-python = ">=3.11"\n'
    return {"pyproject.toml": head + text} | ({f"{manager}.lock": ""} if manager else {})


STANDARD, OWN = 'dependencies = ["click"]\n', '[tool.poetry.dependencies]\nclick = "*"\n'
GROUP = '[dependency-groups]\ndev = ["black"]\n'
OWN_GROUP = '[tool.poetry.group.dev.dependencies]\nblack = "*"\n'
EXTRA = '[project.optional-dependencies]\ncolour = ["rich"]\n'
PYPROJECTS = {
    "standard lists": STANDARD + GROUP,
    "odd spacing": "dependencies=[ 'click' # Why.\n]\n[ dependency-groups ]\n\tdev\t=[\n'black',]",
    "Poetry's tables": OWN + OWN_GROUP,
    "empty standard lists": f"dependencies = []\n[dependency-groups]\ndev = []\n{OWN}{OWN_GROUP}",
    "both kinds of list": STANDARD + GROUP + OWN + OWN_GROUP,
    "extras beside Poetry's table": EXTRA + OWN,
    "an empty extra": f"[project.optional-dependencies]\ndev = []\n{OWN}",
    "a capital letter": STANDARD + GROUP.replace("dev", "Dev"),
    "an included group": f'{STANDARD}{GROUP}test = [{{ include-group = "dev" }}]\n',
    "uv's older list": f'{STANDARD}[tool.uv]\ndev-dependencies = ["black"]\n',
    "PDM's older list": f'{STANDARD}[tool.pdm.dev-dependencies]\ntest = ["black"]\n',
    "a Hatch environment": f'{STANDARD}[tool.hatch.envs.default]\ndependencies = ["black"]\n',
}
# Beside Poetry's table and no standard list, the others would have to download a build backend.
STATIC = {name: text for name, text in PYPROJECTS.items() if text.startswith("dependencies")}

test_uv = judged_by(by_uv, cases({n: pyproject(text, "uv") for n, text in STATIC.items()}), MARKED)

test_requirements = judged_by(
    by_uv_pip,
    cases(
        {
            "no last line end": {"requirements.txt": "click # Why."},
            "odd spacing": {"requirements.txt": "\n  click\t>= 1 ; python_version>'3'\n\n\n"},
            "two files": {"requirements.txt": "click\n", "requirements-dev.txt": "black\n"},
        },
        f"{NEW}==1.0",
    ),
    MARKED,
)

test_poetry = judged_by(
    by_script(POETRY),
    cases(
        {
            **{name: pyproject(text, "poetry") for name, text in PYPROJECTS.items()},
            "dynamic": pyproject(f'dynamic = ["dependencies"]\n{EXTRA}{OWN}', "poetry"),
            "version 1": {"pyproject.toml": f"[tool.poetry]\npackage-mode = false\n{OWN}"},
        }
    ),
    CRLF,
)

test_pdm = judged_by(
    by_script(PDM), cases({name: pyproject(text, "pdm") for name, text in STATIC.items()}), PLAIN
)

test_pipenv = judged_by(
    by_script(PIPENV),
    cases(
        {
            "one table": {"Pipfile": '[packages]\nclick = "*"\n'},
            "a table for a package": {"Pipfile": '[dev-packages]\n[packages.click]\nversion = "*"'},
        }
    ),
    CRLF,
)

HATCH_ENVIRONMENTS = {
    "the default one": '[envs.default]\ndependencies = ["black"]\n',
    "one without a list": '[envs.default]\ndescription = "Tests."\n',
    "one for tests": '[envs.default]\ndependencies = ["black"]\n[envs.test]\ndescription = "A."\n',
    "the built-in one": '[envs.hatch-test]\nextra-dependencies = ["rich"]\n',
}
WITH_GROUP = '[envs.test]\ndependency-groups = ["dev"]\n'


def hatch(name, text, lists=STANDARD):
    return {
        name: pyproject(lists + text.replace("[envs", "[tool.hatch.envs")),
        f"{name} in hatch.toml": pyproject(lists) | {"hatch.toml": text},
    }


HATCH_PROJECTS = hatch("one with a group", WITH_GROUP, STANDARD + GROUP)
for environment in HATCH_ENVIRONMENTS.items():
    HATCH_PROJECTS |= hatch(*environment)
test_hatch = judged_by(by_hatch, cases(HATCH_PROJECTS), PLAIN)

PIXI = '[tool.pixi.workspace]\nchannels = []\nplatforms = ["linux-64"]\n'
FEATURE = '[tool.pixi.feature.test.dependencies]\nblack = "*"\n'
PIXI_PROJECTS = {
    "no environments": PIXI,
    "conda's packages": f'{PIXI}[tool.pixi.dependencies]\nrich = "*"\n',
    "a group in use": f'{GROUP}{PIXI}[tool.pixi.environments]\na = {{ features = ["dev"] }}\n',
    "a group not in use": GROUP + PIXI,
    "a feature": f'{PIXI}{FEATURE}[tool.pixi.environments]\ntest = ["test"]\n',
}
test_pixi = judged_by(
    by_pixi,
    cases(
        {name: pyproject(STANDARD + text, "pixi") for name, text in PIXI_PROJECTS.items()}
        | {
            f"{name} in pixi.toml": {"pixi.toml": text.replace("tool.pixi.", "")}
            for name, text in PIXI_PROJECTS.items()
            if GROUP not in text
        }
    ),
    CRLF,
)
