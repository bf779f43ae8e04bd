"""A team's package is declared only as the project gets another. The first file is the target."""

import json

import pytest
from support.packs import with_private_packages
from support.saved_forms import every_form

from alongside.advice.context import in_project
from alongside.advice.dependencies import declare, is_safe_by_name
from alongside.ecosystems import parse_manifest, script_manifest
from alongside.model.model import Model
from alongside.model.pack import Pack
from alongside.text import apply

PRIVATE = {
    "python": ("acme-auth", "acme-db"),
    "javascript": ("@acme/auth", "@acme/db", "@corp/db"),
    "java": ("com.acme:auth", "com.acme:db"),
    "csharp": ("acme.auth", "acme.db"),
    "php": ("acme/auth", "acme/db"),
    "ruby": ("acme-auth", "acme-db"),
}
URL = "https://example.com/index"
PROJECT = '[project]\nname = "shop"\ndependencies = ["acme-db"]\n'
UV = '[tool.uv.sources]\nacme-db = { index = "corp" }\n'
UV_ROOT = '[tool.uv.workspace]\nmembers = ["a"]\n'
PDM = '[[tool.pdm.source]]\nname = "corp"\ninclude_packages = ["%s"]\n'
POETRY = '[tool.poetry.dependencies]\nacme-db = { version = "^1", source = "corp" }\n'
SOURCES = '[[source]]\nname = "pypi"\n[[source]]\nname = "corp"\n[packages]\n'
PIPFILE = SOURCES + 'acme-db = {version = "*", index = "corp"}\n'
GEMS = 'source "https://example.com/gems"\ngem "rack"\n'
YARNRC = f"npmScopes:\n  acme:\n    npmRegistryServer: {URL}\n"
CSPROJ = (
    '<Project Sdk="a"><ItemGroup><PackageReference Include="%s" Version="1"/></ItemGroup></Project>'
)
MAPPING = (
    '<configuration><packageSourceMapping><packageSource key="corp"><package pattern="%s"/>'
    "</packageSource></packageSourceMapping></configuration>"
)
GRADLE = (
    "plugins { id 'java' }\nrepositories { maven { content { %s } } }\n"
    "dependencies { implementation 'com.acme:db:1' }\n"
)


def composer(package, **repository):
    return json.dumps({"require": {package: "*"}, "repositories": [{"url": URL, **repository}]})


@pytest.fixture
def offer(shop):
    """The command or the edited text, or None, and whether completion would write the name."""

    def find(files, dev=False):
        root, workspace = shop(files)
        path = root / next(iter(files))
        language = parse_manifest(path, "").language
        private = PRIVATE[language.name]
        model = Model(Pack(with_private_packages(language.name, *private), "the team's pack"))
        project = workspace.project_of(path, language)
        context = in_project(language, project)._replace(model=model)
        target = next(manifest for manifest in project.manifests if manifest.path == path)
        completed = is_safe_by_name(context, private[0], [target, *project.manifests])
        found = declare(context, private[0], dev, "")
        if found and found.edits:
            [(manifest, insertions)] = found.edits
            assert manifest.path == path
            return apply(manifest.text, insertions), completed
        return found and found.command, completed

    return find


REFUSED = {
    "index": {"requirements.txt": f"-i {URL}\nflask\n"},
    "extra index": {"requirements.txt": "flask", "requirements-a.txt": f"--extra-index-url {URL}"},
    "another list's": {"requirements.txt": "a", "requirements-dev.txt": f"-i {URL}\nacme-db\n"},
    "from a repository": {"requirements.txt": f"acme-db @ git+{URL}\n"},
    "supplemental": {
        "pyproject.toml": '[tool.poetry.dependencies]\nflask = "*"\n[[tool.poetry.source]]\n'
        f'name = "corp"\nurl = "{URL}"\npriority = "supplemental"\n'
    },
    "uv path": {"pyproject.toml": PROJECT + UV.replace("index", "path")},
    "uv dynamic": {
        "requirements.txt": "acme-db\n",
        "pyproject.toml": '[tool.setuptools.dynamic]\ndependencies.file = ["requirements.txt"]\n'
        + UV,
    },
    "Pipenv": {"Pipfile": SOURCES + 'flask = "*"\n'},
    "conda channel": {"environment.yml": "dependencies:\n- corp::acme-db\n"},
    "npm registry": {"package.json": "{}", ".npmrc": f"registry={URL}\n"},
    "npm own scope": {"package.json": '{"name": "@acme/shop"}'},
    "npm other scope": {"package.json": '{"dependencies": {"@corp/db": "1"}}'},
    "npm member": {
        "package.json": '{"workspaces": ["a"], "dependencies": {"@acme/db": "*"}}',
        "a/package.json": '{"name": "@acme/db"}',
    },
    "Bundler source": {"Gemfile": f'{GEMS}source "{URL}"\n'},
    "Bundler git": {"Gemfile": f'{GEMS}gem "acme-db", git: "{URL}"\n'},
    "Composer": {"composer.json": composer("psr/log")},
    "Composer, another's": {"composer.json": composer("acme/db", only=["acme/db"])},
    "NuGet, another's": {"A.csproj": CSPROJ % "Acme.Db", "nuget.config": MAPPING % "Acme.Db"},
    "Gradle, another's": {"build.gradle": GRADLE % "includeModule('com.acme', 'db')"},
    "Maven": {"pom.xml": "<project><repositories><repository/></repositories></project>"},
}


@pytest.mark.parametrize("files", REFUSED.values(), ids=REFUSED)
def test_no_edit_command_or_completion_asks_the_public_index(offer, files):
    assert offer(files) == (None, False)


BY_NAME = {
    "pip": ({"requirements.txt": f"-i {URL}\nacme-db\n"}, "acme-auth\n"),
    "uv": ({"pyproject.toml": PROJECT + UV + 'acme-auth.index = "corp"\n'}, '"acme-auth"]'),
    "PDM": ({"pyproject.toml": PROJECT + PDM % "acme-*"}, '"acme-auth"]'),
    "npm": ({"package.json": "{}", ".npmrc": f"@acme:registry={URL}"}, "npm install @acme/auth"),
    "Yarn": ({"package.json": "{}", ".yarnrc.yml": YARNRC}, "yarn add @acme/auth"),
    "Bun": (
        {"package.json": "{}", "bunfig.toml": f'[install.scopes]\nacme = "{URL}"'},
        "bun add @acme/auth",
    ),
    "Composer": ({"composer.json": composer("psr/log", only=["acme/*"])}, "require acme/auth"),
    "NuGet": ({"A.csproj": CSPROJ % "Dapper", "nuget.config": MAPPING % "Acme.*"}, "acme.auth"),
    "Gradle": ({"build.gradle": GRADLE % "includeGroup 'com.acme'"}, "com.acme:auth:VERSION"),
}


@pytest.mark.parametrize(("files", "expected"), BY_NAME.values(), ids=BY_NAME)
def test_the_name_is_enough(offer, files, expected):
    text, completed = offer(files)
    assert expected in text
    assert completed


def test_pip_install_would_ignore_the_files_index(offer):
    assert offer({"requirements.txt": f"-i {URL}\nacme-db==1 --hash=sha256:00\n"})[0] is None


UV_LINE = 'acme-auth = { index = "corp" }'
WITH_BINDING = {
    "uv": ({"pyproject.toml": PROJECT + UV}, UV_LINE),
    "uv, sources first": ({"pyproject.toml": UV + PROJECT}, UV_LINE),
    "uv member": ({"a/pyproject.toml": PROJECT, "pyproject.toml": UV_ROOT + UV}, UV_LINE),
    "Poetry": ({"pyproject.toml": POETRY}, 'acme-auth = { version = "*", source = "corp" }'),
    "Poetry 2": ({"pyproject.toml": PROJECT + POETRY}, 'source = "corp" }'),
    "PDM": ({"pyproject.toml": PROJECT + PDM % "acme-db"}, '= ["acme-db", "acme-auth"]'),
    "Pipenv": ({"Pipfile": PIPFILE}, 'acme-auth = { version = "*", index = "corp" }'),
    "Bundler block": (
        {"Gemfile": f'{GEMS}source "{URL}" do\n  gem "acme-db"\nend\n'},
        '  gem "acme-auth"',
    ),
    "Bundler option": (
        {"Gemfile": f'{GEMS}gem "acme-db", source: "{URL}"\n'},
        f'gem "acme-auth", source: "{URL}"',
    ),
}


@every_form
@pytest.mark.parametrize("dev", [False, True])
@pytest.mark.parametrize(("files", "line"), WITH_BINDING.values(), ids=WITH_BINDING)
def test_the_binding_is_written_too(offer, tmp_path, files, line, dev, saved):
    name = next(iter(files))
    text, completed = offer({name: saved(text) for name, text in files.items()}, dev)
    assert not completed
    assert line in text
    result = parse_manifest(tmp_path / name, text)
    assert result.problem is None
    assert {d.dev for d in result.dependencies if d.package == "acme-auth"} == {dev}
    assert result.binding_of("acme-auth", ()).exclusive


def test_a_command_binds_the_package(offer):
    uneditable = "# \ufffd\n"
    assert offer({"Pipfile": uneditable + PIPFILE})[0] == "pipenv install --index=corp acme-auth"


def test_a_script_gets_the_binding_in_its_block(shop):
    root, _ = shop({})
    block = "".join(f"# {line}\n" for line in f'dependencies = ["acme-db"]\n{UV}'.splitlines())
    script = script_manifest(root / "a.py", f"# /// script\n{block}# ///\nimport os\n")
    [edit] = script.bound_edits("acme-auth", False, None, script.binding_of("acme-db", ()))
    assert f"\n# {UV_LINE}\n# ///\n" in apply(script.text, edit.insertions)
