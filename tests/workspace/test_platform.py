import json
import random

import pytest
from support.files import settle, write_files
from support.projects import project_at, wait_until_indexed

from alongside.ecosystems import language_named
from alongside.workspace import Workspace

BOOT = "org.springframework.boot:spring-boot"
NEEDS_A = '{"dependencies": {"@x/a": "*"}}'
PYPROJECT = '[project]\nname = "shop"\ndependencies = ["A_b"]\n'


@pytest.fixture(params=["plain", "as Windows saves it"])
def platform(shop, request):
    def platform(source, files):
        if request.param != "plain":
            files = {name: "\ufeff" + text.replace("\n", "\r\n") for name, text in files.items()}
        root, workspace = shop({source: "", **files})
        return project_at(root / source, workspace).platform

    return platform


def pom(inside):
    return f"<project><groupId>x</groupId><artifactId>y</artifactId>\n{inside}</project>"


def csproj(properties, items="", sdk="Microsoft.NET.Sdk"):
    groups = f"<PropertyGroup>{properties}</PropertyGroup>\n<ItemGroup>{items}</ItemGroup>"
    return f'<Project Sdk="{sdk}">\n{groups}</Project>'


@pytest.mark.parametrize(
    ("source", "files", "lowest", "below"),
    [
        ("a.py", {"requirements.txt": "flask\n"}, None, None),
        (
            "a.py",
            {"pyproject.toml": '[project]\nrequires-python = ">=3.9"\n', ".python-version": "3.12"},
            (3, 9),
            None,
        ),
        ("a.py", {"pyproject.toml": '[tool.poetry.dependencies]\npython = "^3.10"'}, (3, 10), (4,)),
        ("a.py", {"setup.py": 'setup(\n  python_requires=">=3.8, <3.12",\n)'}, (3, 8), (3, 12)),
        ("a.py", {"setup.cfg": "[options]\npython_requires = >=3.8\n"}, (3, 8), None),
        ("a.py", {"Pipfile": '[requires]\npython_version = "3.11"\n'}, (3, 11), (3, 12)),
        ("a.py", {"environment.yml": "dependencies:\n  - python=3.10\n"}, (3, 10), (3, 11)),
        ("a.py", {".python-version": "# ours\n3.12.4\n"}, (3, 12), (3, 13)),
        ("a.js", {"package.json": '{"engines": {"node": ">=18"}}', ".nvmrc": "22"}, (18,), None),
        ("a.js", {"package.json": "{}", ".nvmrc": "v16.20.2\n"}, (16, 20), (16, 21)),
        ("a.js", {"package.json": "{}", ".nvmrc": "lts/*\n"}, None, None),
        ("a.js", {".tool-versions": "ruby 3.3.0\nnodejs 20.1.0\n"}, (20, 1), (20, 2)),
        ("a.php", {"composer.json": '{"require": {"php": "~8.1"}}'}, (8, 1), (9,)),
        ("a.rb", {"Gemfile": "ruby '~> 3.2.0'\n"}, (3, 2, 0), (3, 3)),
        (
            "a.rb",
            {"Gemfile": "ruby file: '.ruby-version'\n", ".ruby-version": "ruby-4.0.1\n"},
            (4, 0),
            (4, 1),
        ),
        (
            "A.java",
            {"pom.xml": pom("<properties><java.version>1.8</java.version></properties>")},
            (8,),
            (9,),
        ),
        (
            "A.java",
            {"build.gradle.kts": "java { languageVersion = JavaLanguageVersion.of(21) }\n"},
            (21,),
            (22,),
        ),
        ("A.java", {"build.gradle": "sourceCompatibility = JavaVersion.VERSION_1_8"}, (8,), (9,)),
        (
            "A.cs",
            {"A.csproj": csproj("<TargetFrameworks>net6.0;net8.0-windows</TargetFrameworks>")},
            (6, 0),
            (8, 1),
        ),
        (
            "A.cs",
            {
                "A.csproj": csproj("<TargetFramework>$(Net)</TargetFramework>"),
                "Directory.Build.props": csproj("<Net>net10.0</Net>"),
            },
            (10, 0),
            (10, 1),
        ),
    ],
)
def test_language_versions(platform, source, files, lowest, below):
    assert platform(source, files).language_versions == (lowest, below)


@pytest.mark.parametrize(
    ("source", "files", "runtimes"),
    [
        ("a.py", {"requirements.txt": "flask\n"}, ""),
        ("a.js", {}, ""),
        ("a.js", {"package.json": '{"dependencies": {"pg": "8"}}'}, "node"),
        ("a.js", {"package.json": '{"dependencies": {"vue": "3"}}'}, "browser"),
        ("a.js", {"package.json": '{"dependencies": {"next": "15"}}'}, "browser node"),
        ("a.ts", {"package.json": '{"scripts": {"dev": "bun run a.ts"}}'}, "bun node"),
        ("a.ts", {"deno.json": "{}"}, "deno node"),
        ("a.php", {"composer.json": '{"name": "a/b", "type": "wordpress-plugin"}'}, "wordpress"),
        ("a.rb", {"Gemfile": "", ".ruby-version": "jruby-9.4.8.0\n"}, "jruby"),
        ("A.java", {"pom.xml": pom("")}, "maven"),
        (
            "A.java",
            {"build.gradle.kts": 'plugins {\n id("com.android.library")\n kotlin("android")\n}'},
            "android gradle kotlin",
        ),
        ("A.cs", {"A.csproj": csproj("", sdk="Microsoft.NET.Sdk.Web")}, "aspnetcore"),
        (
            "A.cs",
            {"A.csproj": csproj("<TargetFramework>net48</TargetFramework><UseWPF>true</UseWPF>")},
            "netframework windows wpf",
        ),
        ("Assets/A.cs", {"ProjectSettings/ProjectVersion.txt": "m_EditorVersion: 6000"}, "unity"),
    ],
)
def test_runtimes(platform, source, files, runtimes):
    assert platform(source, files).runtimes == set(runtimes.split())


@pytest.mark.parametrize(
    ("source", "files", "package", "major"),
    [
        ("a.py", {"requirements.txt": "Django[argon2] >=4.2,<5  # why\n"}, "django", 4),
        ("a.py", {"requirements.txt": "django>=4.2\n"}, "django", None),
        ("a.py", {"pyproject.toml": "[project]\ndependencies = ['pydantic<2']"}, "pydantic", 1),
        (
            "a.py",
            {"pyproject.toml": '[tool.poetry.dependencies]\nx = {extras = [], version = "^3.1"}'},
            "x",
            3,
        ),
        (
            "a.py",
            {
                "requirements.txt": "django>=3\n",
                ".venv/lib/python3.12/site-packages/Django-4.2.dist-info/METADATA": "Version: 4.2",
            },
            "Django",
            4,
        ),
        (
            "a.js",
            {
                "package.json": '{"dependencies": {"vue": "^3.4.0"}}',
                "node_modules/vue/package.json": '{"version": "2.7.0"}',
            },
            "vue",
            3,
        ),
        (
            "web/a.js",
            {
                "pnpm-workspace.yaml": "packages:\n  - web\ncatalog:\n  zod: ^3.24.0\n",
                "web/package.json": '{"dependencies": {"zod": "catalog:"}}',
            },
            "zod",
            3,
        ),
        ("a.ts", {"deno.json": '{"imports": {"zod": "npm:zod@^3.24"}}'}, "zod", 3),
        ("a.php", {"composer.json": '{"require": {"a/b": "^10.0|^11.0"}}'}, "a/b", 11),
        ("a.rb", {"Gemfile": 'gem "rails", "~> 7.1", ">= 7.1.3"\n'}, "rails", 7),
        (
            "A.java",
            {
                "pom.xml": pom(
                    "<parent><groupId>org.springframework.boot</groupId><artifactId>"
                    "spring-boot-starter-parent</artifactId><version>3.5.0</version></parent>"
                )
            },
            BOOT,
            3,
        ),
        (
            "A.java",
            {
                "build.gradle.kts": "plugins {\n  alias(libs.plugins.spring.boot)\n}\n",
                "gradle/libs.versions.toml": '[versions]\nboot = "3.3.4"\n[plugins]\n'
                'spring-boot = { id = "org.springframework.boot", version.ref = "boot" }\n',
            },
            f"{BOOT}-starter-web",
            3,
        ),
        (
            "A.java",
            {
                "build.gradle": "dependencies {\n"
                '  implementation platform("io.quarkus.platform:quarkus-bom:$quarkus")\n}\n',
                "gradle.properties": "quarkus=2.16.0.Final\n",
            },
            "io.quarkus:quarkus-core",
            2,
        ),
        (
            "A.cs",
            {
                "A.csproj": csproj("", '<PackageReference Include="MediatR" />'),
                "Directory.Packages.props": csproj(
                    "<M>12.5.0</M>", '<PackageVersion Include="MediatR" Version="$(M)" />'
                ),
            },
            "MediatR",
            12,
        ),
    ],
)
def test_major_version(platform, source, files, package, major):
    found = platform(source, files)
    assert found.major(package) == major
    assert found.is_at_least(package, (90,)) == (major is None)


LOCKS = {
    "uv.lock": 'version = 1\n[[package]]\nname = "a-b"\nversion = "2.1.0"\n',
    "poetry.lock": '[[package]]\nname = "A.b"\nversion = "2.1.0"\n',
    "pdm.lock": '[[package]]\nname = "a-b"\nversion = "2.1.0"\n',
    "pylock.toml": 'lock-version = "1.0"\n[[packages]]\nname = "a-b"\nversion = "2.1.0"\n',
    "Pipfile.lock": '{"_meta": {}, "develop": {"a_b": {"version": "==2.1.0"}}}',
    "package-lock.json": '{"packages": {"node_modules/b/node_modules/@x/a": {"version": "3.0.0"},'
    '"node_modules/@x/a": {"version": "2.1.0"}}}',
    "npm-shrinkwrap.json": '{"dependencies": {"@x/a": {"version": "2.1.0"}}}',
    "pnpm-lock.yaml": "importers:\n  .:\n    dependencies:\n      '@x/a':\n"
    "        version: 2.1.0(b@1.0.0)\npackages:\n"
    "  '@x/a@2.1.0': {os: [linux]}\n  '@x/a@3.0.0': {}\n",
    "5/pnpm-lock.yaml": "dependencies:\n  '@x/a': 2.1.0_b@1\npackages:\n  /@x/a/2.1.0_b@1: {}\n",
    "1/yarn.lock": '# yarn lockfile v1\n\n"@x/a@*", "@x/a@^2":\n  version "2.1.0"\n',
    "2/yarn.lock": '__metadata:\n  version: 8\n\n"@x/a@npm:*":\n  version: 2.1.0\n',
    "bun.lock": '{"packages": {"@x/a": ["@x/a@2.1.0", "", {}, "sha512-"],},}',
    "deno.lock": '{"version": "5", "npm": {"@x/a@2.1.0_b@1.0.0": {}}}',
    "composer.lock": '{"packages": [{"name": "x/a", "version": "v2.1.0"}]}',
    "Gemfile.lock": "GEM\n  specs:\n    a (2.1.0-x86_64-linux)\n      b (~> 1)\n",
    "packages.lock.json": '{"dependencies": {"net8.0": {"X.A": {"resolved": "2.1.0"}}}}',
    "gradle.lockfile": "# Generated\nx:a:2.1.0=runtimeClasspath\nempty=\n",
}
PROJECTS = [
    *[("a.py", "pyproject.toml", PYPROJECT, "a.B")] * 5,
    *[("a.js", "package.json", NEEDS_A, "@x/a")] * 8,
    ("a.php", "composer.json", '{"require": {}}', "X/a"),
    ("a.rb", "Gemfile", 'gem "c"\n', "a"),
    ("A.cs", "A.csproj", csproj(""), "X.A"),
    ("A.java", "build.gradle", "", "x:a"),
]
every_lock = pytest.mark.parametrize(("lock", "project"), [*zip(LOCKS, PROJECTS, strict=True)])


@every_lock
def test_every_lock_format(platform, lock, project):
    source, manifest, text, package = project
    found = platform(source, {manifest: text, lock.rpartition("/")[2]: LOCKS[lock]})
    assert (found.locked(package).version, found.major(package)) == ("2.1.0", 2)
    assert found.has(package)
    assert not found.has("other")


@every_lock
def test_a_damaged_lock_file_is_no_error(shop, lock, project):
    source, manifest, text, _ = project
    chance, whole = random.Random(0), LOCKS[lock]
    cuts = [sorted(chance.sample(range(len(whole)), 2)) for _ in range(12)]
    for damaged in ["", "[" * 50_000, "[1]", "\0", *(whole[:a] + whole[b:] for a, b in cuts)]:
        root, workspace = shop({manifest: text, lock.rpartition("/")[2]: damaged})
        assert not project_at(root / source, workspace).platform.has("other")


MONOREPOS = {
    "package-lock.json": json.dumps(
        {
            "packages": {
                "node_modules/a": {"version": "3.0.0"},
                "web/node_modules/a": {"version": "2.1.0", "dependencies": {"b": "1"}},
                "node_modules/b": {"version": "1.0.0", "license": "MIT"},
                "node_modules/next": {"version": "15.0.0"},
            }
        }
    ),
    "pnpm-lock.yaml": "importers:\n  web:\n    dependencies:\n      a: {version: 2.1.0}\n"
    "packages:\n  a@2.1.0: {}\n  a@3.0.0: {}\n  b@1.0.0: {}\n  next@15.0.0: {}\n"
    "snapshots:\n  a@2.1.0:\n    dependencies:\n      b: 1.0.0\n",
    "yarn.lock": 'a@^2:\n  version "2.1.0"\n  dependencies:\n    b "1"\n\n'
    'a@^3:\n  version "3.0.0"\n\n'
    'b@1:\n  version "1.0.0"\n\nnext@15:\n  version "15.0.0"\n',
}


@pytest.mark.parametrize("lock", MONOREPOS)
def test_a_member_has_its_own_part_of_the_lock_file(platform, lock):
    files = {
        "package.json": '{"workspaces": ["*"]}',
        "web/package.json": '{"dependencies": {"a": "^2"}}',
        lock: MONOREPOS[lock],
    }
    found = platform("web/a.js", files)
    assert found.locked("a").version == "2.1.0"
    assert found.locked_packages == {"a", "b"}
    assert (found.major("b"), found.major("next")) == (1, None)


def test_members_share_one_reading_until_the_file_changes(tmp_path):
    files = {
        ".git/HEAD": "",
        "pyproject.toml": '[tool.uv.workspace]\nmembers = ["*"]\n',
        "one/pyproject.toml": PYPROJECT,
        "two/pyproject.toml": PYPROJECT,
        "uv.lock": LOCKS["uv.lock"],
    }
    settle(write_files(tmp_path, files))
    workspace = Workspace([tmp_path])
    one, two = (project_at(tmp_path / name / "a.py", workspace) for name in ("one", "two"))
    assert one.platform.lock_file is two.platform.lock_file
    write_files(tmp_path, {"uv.lock": LOCKS["uv.lock"].replace("2.1.0", "3.1.0")})
    assert one.is_stale()
    one.invalidate()
    assert one.platform.major("a-b") == 3


def test_a_stated_major_version_needs_no_lock_file(shop):
    files = {"package.json": '{"dependencies": {"a": "^2"}}', "yarn.lock": MONOREPOS["yarn.lock"]}
    root, workspace = shop(files)
    project = project_at(root / "a.js", workspace)
    assert project.platform.major("a") == 2
    assert not project.has_read(root / "yarn.lock")


@pytest.mark.parametrize("language", ["python", "javascript", "java", "csharp", "php", "ruby"])
def test_an_unsaved_file_is_current(language):
    found = Workspace([]).project_of(None, language_named(language)).platform
    assert (found.language_versions, found.runtimes) == ((None, None), set())
    assert (found.major("a"), found.release("a")) == (None, None)


def test_a_member_does_not_run_where_its_root_does(platform):
    files = {
        "package.json": '{"workspaces": ["*"], "devDependencies": {"react-dom": "19"}}',
        "api/package.json": '{"dependencies": {"pg": "8"}}',
    }
    assert platform("api/a.js", files).runtimes == {"node"}


def test_an_editor_does_not_wait_for_a_large_lock_file(tmp_path):
    large = LOCKS["uv.lock"] + "# Padding.\n" * 50_000
    settle(write_files(tmp_path, {".git/HEAD": "", "pyproject.toml": PYPROJECT}))
    workspace = Workspace([tmp_path], background=True)
    project = project_at(tmp_path / "a.py", workspace)
    wait_until_indexed(workspace)
    settle(write_files(tmp_path, {"uv.lock": large}))
    project.invalidate()
    assert project.platform.major("a-b") is None
    assert project.is_stale()
    workspace.changed(tmp_path / "uv.lock")
    wait_until_indexed(workspace)
    project.invalidate()
    assert project.platform.major("a-b") == 2
    workspace.close()


def test_a_plug_in_that_is_applied_again_keeps_its_version(platform):
    build = "plugins { id 'org.springframework.boot' version '3.5.1' }\n"
    build += "apply plugin: 'org.springframework.boot'\n"
    assert platform("A.java", {"build.gradle": build}).major(BOOT) == 3
