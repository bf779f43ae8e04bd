from pathlib import Path

import pytest
from support.files import settle, write_files
from support.projects import project_at

from alongside.ecosystems import language_named
from alongside.workspace import Installed, Workspace

PYTHON = language_named("python")


@pytest.fixture
def check(tmp_path):
    def check(files, path, root, declared):
        project = project_at(write_files(tmp_path, files) / path)
        assert (project.root, project.declared) == (tmp_path / root, set(declared.split()))

    return check


def test_the_nearest_manifest_makes_the_project(check):
    files = {"requirements.txt": "django\n", "api/requirements.txt": "Flask\n"}
    check(files, "api/views/home.py", root="api", declared="flask")


def test_each_language_has_its_own_project(check):
    files = {"requirements.txt": "django\n", "web/package.json": '{"dependencies": {"vue": "3"}}'}
    check(files, "web/build.py", root="", declared="django")
    check(files, "web/app.vue", root="web", declared="vue")


def test_included_files_are_followed_even_in_a_circle(check):
    files = {"requirements.txt": "-r a/base.list\nflask\n"}
    files["a/base.list"] = "-r ../requirements.txt\n-r gone.txt\nredis\n"
    check(files, "app.py", root="", declared="flask redis")


def test_a_requirements_folder_belongs_to_the_folder_above(check):
    files = {"requirements/base.txt": "flask\n", "requirements/dev.txt": "pytest\n"}
    check(files, "requirements/base.txt", root="", declared="flask pytest")


def test_a_monorepo_member_has_the_dependencies_of_the_root(check):
    files = {
        "package.json": '{"workspaces": ["apps/*"], "devDependencies": {"vitest": "3"}}',
        "apps/web/package.json": '{"name": "web", "dependencies": {"react": "19"}}',
    }
    check(files, "apps/web/app.tsx", root="apps/web", declared="react vitest")


def test_documentation_relies_on_the_project_around_it(check):
    files = {"requirements.txt": "flask\n", "docs/requirements.txt": "sphinx\n"}
    check(files, "docs/conf.py", root="docs", declared="flask sphinx")


def test_a_repository_is_a_project_and_nothing_above_it_counts(check):
    files = {"requirements.txt": "flask\n", "clone/.git/HEAD": ""}
    check(files, "clone/src/app.py", root="clone", declared="")


def test_a_stray_manifest_in_the_home_folder_is_no_project_for_what_is_below(
    check, tmp_path, monkeypatch
):
    monkeypatch.setenv("HOME", str(tmp_path))
    check({"requirements.txt": "flask\n"}, "Downloads/app.py", root="Downloads", declared="")


def test_workspace_folders_come_and_go(tmp_path):
    path = tmp_path / "notes" / "week" / "plot.py"
    workspace = Workspace([tmp_path / "other"])
    assert project_at(path, workspace).root == path.parent
    workspace.add_folder(tmp_path / "notes")
    assert project_at(path, workspace).root == tmp_path / "notes"
    workspace.remove_folder(tmp_path / "notes")
    assert project_at(path, workspace).root == path.parent


def test_an_untitled_buffer_has_an_empty_project(tmp_path):
    project = Workspace([write_files(tmp_path, {"requirements.txt": "flask\n"})]).project_of(
        None, PYTHON
    )
    assert (project.root, project.manifests, project.contents.files) == (None, [], {})
    assert not project.is_first_party("flask", None)


def test_an_open_manifest_outranks_the_disk(tmp_path):
    manifest = write_files(tmp_path, {"requirements.txt": "flask\n"}) / "requirements.txt"
    workspace = Workspace([tmp_path])
    project = project_at(tmp_path / "app.py", workspace)
    assert project.declared == {"flask"}
    workspace.set_buffer(manifest, "django\n")
    assert project.declared == {"django"}
    workspace.set_buffer(manifest, None)
    assert project.declared == {"flask"}


@pytest.mark.parametrize("reported", [True, False])
def test_new_manifests_and_modules_are_noticed(tmp_path, monkeypatch, request, reported):
    app = tmp_path / "api" / "app.py"
    settle(write_files(tmp_path, {"requirements.txt": "flask\n", "api/app.py": ""}))
    workspace = Workspace([tmp_path], background=True)
    request.addfinalizer(workspace.close)
    assert not project_at(app, workspace).is_first_party("schedule", app)
    monkeypatch.setattr("alongside.workspace.workspace._RECHECK_SECONDS", 1e9 if reported else 0)
    for name, text in {"api/schedule.py": "", "api/requirements.txt": "redis\n"}.items():
        write_files(tmp_path, {name: text})
        if reported:
            workspace.changed(tmp_path / name)
        assert project_at(app, workspace).is_first_party("schedule", app)
    assert project_at(app, workspace).declared == {"redis"}


@pytest.mark.parametrize(
    ("package_json", "system"),
    [('{"type": "module"}', "esm"), ('{"type": "commonjs"}', "commonjs"), ("{}", None)],
)
def test_the_module_system(tmp_path, package_json, system):
    write_files(tmp_path, {"package.json": package_json})
    assert project_at(tmp_path / "src" / "app.js").module_system == system


@pytest.mark.parametrize(
    ("others", "system"),
    [
        ({}, "commonjs"),
        ({"src/view.js": "export default 1"}, None),
        ({"next.config.js": "module.exports = {}"}, None),
        ({"server.js": "", "jest.config.js": "module.exports = {}"}, None),
    ],
)
def test_without_a_type_the_other_files_tell_the_module_system(tmp_path, others, system):
    write_files(tmp_path, {"package.json": "{}", "server.js": 'require("express")'} | others)
    assert project_at(tmp_path / "routes" / "new.js").module_system == system


def environment(prefix, version, site_packages="lib/python3.12/site-packages"):
    files = {
        f"PyYAML-{version}.dist-info/METADATA": f"Version: {version}\nSummary: YAML\n",
        f"PyYAML-{version}.dist-info/RECORD": "yaml/__init__.py,,\n",
        "yaml/__init__.py": "raise SystemExit",
        "acme_store-1.dist-info/RECORD": "acme/store/__init__.py,,\n",
        "acme_queue-1.dist-info/RECORD": "acme/queue.py,,\n",
        "acme/store/__init__.py": "",
        "acme/queue.py": "",
    }
    write_files(prefix / site_packages, files)
    return write_files(prefix, {"pyvenv.cfg": "", "bin/python": ""})


def test_installed_python_packages(tmp_path):
    environment(tmp_path / ".venv", "6.0")
    project = project_at(tmp_path / "app.py")
    assert project.installed("pyyaml") == Installed("6.0", "YAML")
    assert project.installed("flask") is None
    modules = ["yaml.loader", "acme.store.disk", "acme.queue", "acme", "flask"]
    providers = ["pyyaml", "acme-store", "acme-queue", None, None]
    assert [project.installed_provider(module) for module in modules] == providers


def test_the_setting_outranks_the_active_environment_which_outranks_a_venv(tmp_path, monkeypatch):
    def version(setting):
        workspace = Workspace([tmp_path], setting)
        return project_at(tmp_path / "app.py", workspace).installed("pyyaml").version

    environment(tmp_path / ".venv", "1")
    environment(tmp_path / "chosen", "3", "Lib/site-packages")
    assert version("missing") == "1"
    monkeypatch.setenv("VIRTUAL_ENV", str(environment(tmp_path / "active", "2")))
    assert version(None) == "2"
    assert version(str(tmp_path / "chosen")) == version(str(Path("chosen/bin/python"))) == "3"


def test_installed_javascript_packages(tmp_path):
    files = {
        "web/package.json": "{}",
        "node_modules/@acme/ui/package.json": '{"version": "2.0.0", "description": "Widgets"}',
    }
    project = project_at(write_files(tmp_path, files) / "web" / "app.js")
    assert project.installed("@acme/ui") == Installed("2.0.0", "Widgets")
    assert project.installed_provider("@acme/ui/button") == "@acme/ui"
    assert project.installed("react") is None
