"""Warnings hold wherever the public index can supply a name, by whatever route it is asked."""

import json

import pytest
from support.saved_forms import every_form

from alongside.advice.check import check
from alongside.advice.warnings import warnings_for
from alongside.ecosystems import parse_manifest

URL = "https://example.com/index"
PROJECT = '[project]\nname = "shop"\ndependencies = ["pytoileur"]\n'
UV_ROOT = '[tool.uv.workspace]\nmembers = ["apps/*"]\nexclude = ["apps/old"]\n'
UV_SOURCE = '[tool.uv.sources]\nPyToileur = { index = "corp" }\n'
UV_INDEX = f'[[tool.uv.index]]\nname = "corp"\nurl = "{URL}"\n'
SCOPED = {"package.json": '{"dependencies": {"@types/raect": "1"}}'}
NPMRC = {".npmrc": f"; ours\n@types:registry = {URL}\n"}
YARNRC = {".yarnrc.yml": f'npmScopes:\n  types:\n    npmRegistryServer: "{URL}"\n'}
BUNFIG = {"bunfig.toml": f'[install.scopes]\n"@types" = {{ url = "{URL}" }}\n'}
GEMS = 'source "https://example.com/gems"\n'
GUAVA = "com.google.guava:gauva"
COORDINATES = "<groupId>com.google.guava</groupId><artifactId>gauva</artifactId>"
POM_LIST = f"<dependencies><dependency>{COORDINATES}</dependency></dependencies>"


def poetry(source, priority="supplemental"):
    return {
        "pyproject.toml": f'[tool.poetry.dependencies]\npytoileur = {{ source = "{source}" }}\n'
        f'[[tool.poetry.source]]\nname = "corp"\nurl = "{URL}"\npriority = "{priority}"\n'
    }


def pdm(name, setting):
    source = f'[[tool.pdm.source]]\nname = "{name}"\nurl = "{URL}"\n{setting}\n'
    return {"pyproject.toml": PROJECT + source}


def pipfile(index, *names):
    sources = "".join(f'[[source]]\nname = "{name}"\nurl = "{URL}"\n' for name in names)
    return {"Pipfile": f'{sources}[packages]\npytoileur = {{version = "*", index = "{index}"}}\n'}


def composer(**repository):
    repositories = [{"type": "composer", "url": URL, **repository}]
    data = {"require": {"monolog/monolgo": "*"}, "repositories": repositories}
    return {"composer.json": json.dumps(data, indent=1)}


def nuget(**patterns):
    mapping = "".join(
        f'<packageSource key="{key}">'
        + "".join(f'<package pattern="{pattern}"/>' for pattern in listed.split())
        + "</packageSource>"
        for key, listed in patterns.items()
    )
    return {
        "NuGet.Config": f'<configuration><packageSources><add key="corp" value="{URL}"/>'
        f"</packageSources><packageSourceMapping>{mapping}</packageSourceMapping></configuration>",
        "src/A.csproj": '<Project><ItemGroup><PackageReference Include="Newtonsoft.Jsno"/>'
        "</ItemGroup></Project>",
    }


def gradle(repositories):
    return {
        "settings.gradle": f"dependencyResolutionManagement {{\n"
        f"repositories {{\n{repositories}\n}}}}",
        "build.gradle": f"dependencies {{\n  implementation '{GUAVA}:1'\n}}\n",
    }


def content(rule):
    return f"maven {{\nurl '{URL}'\ncontent {{ {rule} }}\n}}"


def npm(**data):
    return {"package.json": json.dumps(data, indent=1)}


def member(wanted, pnpm=None):
    """A monorepo that has a package named like malware, and depends on that name."""
    own = {"a/package.json": '{"name": "flatmap-stream", "version": "1.2.0"}'}
    settings = {} if pnpm is None else {"pnpm-workspace.yaml": f"packages: [a]\n{pnpm}"}
    return npm(workspaces=["a"], dependencies={"flatmap-stream": wanted}) | own | settings


BOUND = {
    "npm member in range": member("^1.0.0"),
    "pnpm member by its protocol": member("workspace:^", pnpm=""),
    "pnpm member by a setting": member("^1.0.0", pnpm="linkWorkspacePackages: true\n"),
    "pnpm member by an override": member("1", pnpm="overrides:\n  flatmap-stream: workspace:*\n"),
    "uv": {"pyproject.toml": PROJECT + UV_SOURCE + UV_INDEX},
    "uv member": {"pyproject.toml": UV_ROOT + UV_SOURCE, "apps/a/pyproject.toml": PROJECT},
    "Poetry": poetry("corp"),
    "Poetry beside the standard list": {
        "pyproject.toml": PROJECT + poetry("corp")["pyproject.toml"]
    },
    "PDM": pdm("corp", 'include_packages = ["pytoi*"]'),
    "PDM, kept from the default": pdm("pypi", 'exclude_packages = ["pytoileur"]'),
    "Pipenv": pipfile("corp", "pypi", "corp"),
    "pip, included": {"requirements.txt": "-r a.pip\npytoileur", "a.pip": f"pytoileur @ {URL}"},
    "npm": SCOPED | NPMRC,
    "npm workspace": npm(workspaces=["a"]) | NPMRC | {"a/package.json": SCOPED["package.json"]},
    "npm member": npm(workspaces=["a"], dependencies={"flatmap-stream": "*"})
    | {"a/package.json": '{"name": "flatmap-stream"}'},
    "Yarn": SCOPED | YARNRC,
    "Yarn 1": SCOPED | {".yarnrc": f'"@types:registry" "{URL}"\n', "yarn.lock": ""},
    "Bun": SCOPED | BUNFIG,
    "pnpm": SCOPED | {"pnpm-workspace.yaml": f'registries:\n  "@types": {URL}\n'},
    "alias of another": npm(dependencies={"flatmap-stream": "npm:express@4"}),
    "replaced": npm(overrides={"flatmap-stream": "npm:express@4"}),
    "removed": npm(pnpm={"overrides": {"a>flatmap-stream": "-"}}),
    "Bundler block": {"Gemfile": f'{GEMS}source "{URL}" do\n  gem "nokogirri"\nend\n'},
    "Bundler, for a gemspec": {
        "Gemfile": f'{GEMS}gemspec\ngem "nokogirri", source: "{URL}"\n',
        "a.gemspec": 'Gem::Specification.new { |s| s.add_dependency "nokogirri" }\n',
    },
    "Composer": composer(only=["Monolog/*"]),
    "Composer package": composer(type="package", package={"name": "monolog/monolgo"}),
    "NuGet": nuget(public="*", corp="newtonsoft.*"),
    "Gradle exclusive": gradle(
        f"mavenCentral()\nexclusiveContent {{\nforRepository {{ maven {{ url '{URL}' }} }}\n"
        "filter { includeGroupAndSubgroups('com.google') }\n}"
    ),
    "Gradle first": gradle(content(r'includeGroupByRegex "com\\.google.*"') + "\nmavenCentral()"),
}
UNBOUND = {
    "pip index": {"requirements.txt": f"-i {URL}\npytoileur\n"},
    "pip sibling": {
        "requirements.txt": "pytoileur",
        "requirements-gpu.txt": f"--extra-index-url {URL}\npytoileur @ {URL}\n",
    },
    "own module": {"requirements.txt": "pytoileur\n", "pytoileur.py": ""},
    "conda": {"environment.yml": f"dependencies:\n- pip:\n  - -i {URL}\n  - pytoileur\n"},
    "uv index": {"pyproject.toml": PROJECT + UV_INDEX},
    "uv default": {"pyproject.toml": PROJECT + UV_SOURCE + UV_INDEX + "default = true\n"},
    "uv marker": {"pyproject.toml": PROJECT + UV_SOURCE.replace(" }", ", marker = 'a' }")},
    "uv excluded": {"pyproject.toml": UV_ROOT + UV_SOURCE, "apps/old/pyproject.toml": PROJECT},
    "uv, for pip": {"pyproject.toml": UV_SOURCE, "requirements.txt": "pytoileur\n"},
    "Poetry default": poetry("PyPI"),
    "PDM": pdm("corp", 'include_packages = ["acme-*"]'),
    "Pipenv default": pipfile("pypi", "corp", "pypi"),
    "Pipenv first": pipfile("mirror", "mirror", "corp"),
    "npm registry": SCOPED | {".npmrc": f"registry={URL}\n# @types:registry={URL}\n"},
    "npm member out of range": member("^0.1.0"),
    "pnpm member by a plain range": member("^1.0.0", pnpm=""),
    "npm own scope": npm(name="@types/shop", dependencies={"@types/raect": "1"}),
    "npm ignores Bun's": SCOPED | BUNFIG | {"package-lock.json": "{}"},
    "Yarn ignores npm's": SCOPED | NPMRC | {".yarnrc.yml": "nodeLinker: pnp\n"},
    "Yarn token only": SCOPED | {".yarnrc.yml": "npmScopes:\n  types:\n    npmAuthToken: a\n"},
    "Bundler": {"Gemfile": f'{GEMS}source "{URL}"\ngem "nokogirri"\n'},
    "another bundle": {
        "Gemfile": f'{GEMS}gem "nokogirri"\n',
        "Gemfile.next": f'{GEMS}gem "nokogirri", source: "{URL}"\n',
    },
    "Bundler default": {"Gemfile": f"{GEMS}gem 'nokogirri', source: 'https://example.com/gems/'\n"},
    "Composer": composer(),
    "Composer not canonical": composer(only=["monolog/*"], canonical=False),
    "NuGet": nuget(),
    "NuGet mirror": nuget(corp="*"),
    "NuGet longest": nuget(public="* Newtonsoft.J*", corp="Newtonsoft.*"),
    "NuGet both": nuget(public="* Newtonsoft.*", corp="Newtonsoft.*"),
    "Gradle": gradle(f"maven {{ url '{URL}' }}"),
    "Gradle second": gradle("mavenCentral()\n" + content("includeGroup 'com.google.guava'")),
    "Maven": {
        "pom.xml": f"<project><repositories><repository/></repositories>{POM_LIST}</project>"
    },
}
BAD = "flatmap-stream"
INDIRECT = {
    "included": {"requirements.txt": "-r deps/base.pip\n", "deps/base.pip": "reqeusts\n"},
    "constraints": {"requirements.txt": "-c a\n", "a": "--constraint=b\n", "b": "-c a\nreqeusts"},
    "dynamic": {
        "pyproject.toml": '[tool.setuptools.dynamic]\ndependencies = {file = ["deps.txt"]}\n',
        "deps.txt": "reqeusts\n",
    },
    "uv override": {"pyproject.toml": '[tool.uv]\noverride-dependencies = ["reqeusts>1"]\n'},
    "PDM override": {"pyproject.toml": '[tool.pdm.resolution.overrides]\nreqeusts = "1"\n'},
    "tox": {"tox.ini": "[tox]\nrequires =\n  reqeusts\n"},
    "alias": npm(dependencies={"a": f"npm:{BAD}@1"}),
    "scoped alias": npm(dependencies={"a": "npm:@types/raect"}),
    "Yarn range": npm(dependencies={BAD: "npm:^0.1"}),
    "override": npm(overrides={"a": {f"{BAD}@<1": {".": "0.1.1"}}}),
    "override by alias": npm(overrides={"a": {"b": f"npm:{BAD}@1"}}),
    "resolution": npm(resolutions={f"**/@a/b@npm:1/{BAD}": "0.1.1"}),
    "pnpm override": npm(pnpm={"overrides": {f"a@>=1>{BAD}@>0": "0.1.1"}}),
    "Bun catalog": npm(workspaces={"catalogs": {"old": {BAD: "1"}}}),
    "pnpm catalog": {"pnpm-workspace.yaml": f"# größe 🚀\ncatalog:\n  {BAD}: ^0.1\n"},
    "pnpm catalogs": {"pnpm-workspace.yaml": f"catalogs:\n  old: {{ a: 'npm:{BAD}@1' }}\n"},
    "Yarn catalog": {".yarnrc.yml": f'catalog:\n  "{BAD}": "1"\n'},
    "Yarn extension": {
        ".yarnrc.yml": f"packageExtensions:\n  a@*:\n    dependencies:\n      {BAD}: '1'\n"
    },
    "Gemfile": {"Gemfile": 'eval_gemfile "more/a.rb"\n', "more/a.rb": 'gem "nokogirri"\n'},
    "Composer merge": {
        "composer.json": '{"extra": {"merge-plugin": {"include": ["local.json"]}}}',
        "local.json": '{"require": {"monolog/monolgo": "*"}}',
    },
    "NuGet global": {
        "Directory.Packages.props": "<Project><ItemGroup>"
        '<GlobalPackageReference Include="Newtonsoft.Jsno"/></ItemGroup></Project>'
    },
    "Maven managed": {
        "pom.xml": f"<project><dependencyManagement>{POM_LIST}</dependencyManagement></project>"
    },
    "Gradle classpath": {
        "build.gradle": f"buildscript {{ dependencies {{ classpath '{GUAVA}' }} }}"
    },
    "Gradle applied": {
        "build.gradle": "apply from: 'deps.gradle'\n",
        "deps.gradle": f"dependencies {{ api '{GUAVA}:1' }}\n",
    },
}
SLIPS = "@types/raect", "nokogirri", "monolog/monolgo", "Newtonsoft.Jsno", "gauva", GUAVA
SUSPECTS = ("pytoileur", "reqeusts", BAD, *SLIPS)


def failures(shop, files, saved=str, path="."):
    """The text from each failing finding's place to the end of its line."""
    root, workspace = shop({name: saved(text) for name, text in files.items()})
    return [
        f.path.read_text("utf-8-sig").splitlines()[f.line - 1][f.column - 1 :]
        for f in check(workspace, root / path)
        if f.fails
    ]


@every_form
@pytest.mark.parametrize("files", BOUND.values(), ids=BOUND)
def test_a_bound_name_is_not_the_public_package(shop, files, saved):
    assert failures(shop, files, saved) == []


@every_form
@pytest.mark.parametrize("files", UNBOUND.values(), ids=UNBOUND)
def test_an_index_that_binds_nothing_silences_nothing(shop, files, saved):
    [found] = failures(shop, files, saved)
    assert found.startswith(SUSPECTS)


@every_form
@pytest.mark.parametrize("files", INDIRECT.values(), ids=INDIRECT)
def test_a_name_is_found_by_any_route(shop, files, saved):
    [found] = failures(shop, files, saved)
    assert found.startswith(SUSPECTS)


def test_an_included_file_can_be_checked_alone(shop):
    assert failures(shop, INDIRECT["included"], path="deps/base.pip") == ["reqeusts"]


def test_a_file_outside_the_repository_is_not_quoted(shop, tmp_path):
    (tmp_path / "secrets").write_text("KEY=a b\n")
    assert failures(shop, {"requirements.txt": "-c ../secrets\n"}) == []


def test_a_constraint_declares_nothing(shop):
    files = {"requirements.txt": "-c a.txt\n", "a.txt": "pyyaml<7\n", "app.py": "import yaml\n"}
    assert failures(shop, files) == ["yaml"]


@pytest.mark.parametrize(
    ("name", "text", "fix"),
    [
        ("requirements.txt", "requests[security]\nreqeusts\n", "requests"),
        ("Pipfile", '[packages]\nrequests = "*"\nreqeusts = "*"\n', None),
    ],
)
def test_malware_keeps_its_fix_unless_that_would_repeat_a_key(tmp_path, name, text, fix):
    [concern] = warnings_for(parse_manifest(tmp_path / name, text), None)
    assert concern.message.endswith("Did you mean requests?")
    assert concern.replacement == fix
