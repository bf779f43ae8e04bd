"""A PHP project's own namespaces, and what Composer has installed for it."""

import json

import pytest
from support.files import write_files
from support.projects import indexed, project_at

AUTOLOADING = {
    "autoload": {
        "psr-4": {"Shop\\": "src/", "Acme\\Billing\\": ["a", "b"], "": "fallback"},
        "psr-0": {"Old\\Till": "lib"},
    },
    "autoload-dev": {"psr-4": {"Shop\\": "tests"}},
    "repositories": [{"type": "path", "url": "packages/*"}],
}


def installed(name, version, namespaces, **more):
    return {"name": name, "version": version, "autoload": {"psr-4": namespaces}, **more}


def project(folder, manifest, files=(), packages=None):
    contents = {"composer.json": json.dumps(manifest), "src/Cart.php": "<?php\n"} | dict(files)
    if packages is not None:
        contents["vendor/composer/installed.json"] = json.dumps(packages)
    return project_at(write_files(folder, contents) / "src/Cart.php")


@pytest.mark.parametrize(
    ("module", "is_own"),
    [
        ("Shop", True),
        ("Shop\\Not\\Written\\Yet", True),
        ("Shopify", False),
        ("Acme\\Billing\\Tax", True),
        ("Acme\\Mail", False),
        ("Old\\Till", True),
        ("Loose\\Ends", True),
        ("Member", True),
        ("Twig", False),
        ("Exception", False),
    ],
)
def test_autoloaded_namespaces_are_first_party(tmp_path, module, is_own):
    files = {
        "src/Twig/Filters.php": "",
        "fallback/Loose/Ends/A.php": "",
        "packages/one/composer.json": json.dumps({"autoload": {"psr-4": {"Member\\": ""}}}),
    }
    assert project(tmp_path, AUTOLOADING, files).is_first_party(module, None) is is_own


def test_without_autoloading_rules_the_folders_tell(tmp_path):
    found = project(tmp_path, {}, {"app/Models/User.php": ""})
    assert found.is_first_party("App\\Models", None)
    assert not found.is_first_party("Monolog", None)


def test_own_code_stays_so_while_the_manifest_is_half_typed(tmp_path):
    text = '{"require": {"mono\n}, "autoload": {"psr-4": {"Shop\\\\": "src"}}}'
    assert project(tmp_path, {}, {"composer.json": text}).is_first_party("Shop", None)


def test_the_index_leaves_out_own_imports_and_the_vendor_folder(tmp_path):
    code = "<?php\nuse Shop\\Cart;\nuse Monolog\\Logger;\n"
    found = project(tmp_path, AUTOLOADING, {"src/Till.php": code, "vendor/a/b/C.php": code})
    assert indexed(found) == {"src/Cart.php": [], "src/Till.php": ["Monolog"]}


def test_a_namespace_has_the_classes_of_all_its_folders(tmp_path):
    files = {"src/Http/Request.php": "", "tests/Http/Response.php": "", "lib/Old/Till/Log.php": ""}
    found = project(tmp_path, AUTOLOADING, files)
    test = tmp_path / "tests/Http/RequestTest.php"
    assert found.defines("Shop\\Http", "Request", test)
    assert found.defines("Shop\\Http", "Response", test)
    assert found.defines("Old\\Till", "Log", None)
    assert not found.defines("Shop", "Request", tmp_path / "src/Cart.php")


@pytest.mark.parametrize("wrap", [lambda listed: {"packages": listed}, list], ids=["v2", "v1"])
def test_installed_packages(tmp_path, wrap):
    packages = [
        installed("acme/mail", "v2.1.0", {"Acme\\Mail\\": "src"}, description="Posts."),
        installed("acme/mail-ses", "1.0.0", {"Acme\\Mail\\Ses\\": ""}),
        installed("acme/whole", "3.0.0", {"Acme\\Parts\\": ""}, replace={"acme/part": "*"}),
        installed("acme/one", "1.0.0", {"Acme\\Shared\\": ""}),
        installed("acme/two", "1.0.0", {"Acme\\Shared\\": ""}),
        {"name": 3},
    ]
    files = {"vendor/acme/mail/src/Smtp/A.php": ""}
    found = project(tmp_path, {"require": {"acme/whole": "^3"}}, files, wrap(packages))
    assert found.installed("acme/mail") == ("2.1.0", "Posts.", None)
    assert found.installed_provider("Acme\\Mail\\Smtp") == "acme/mail"
    assert found.installed_provider("Acme\\Mail\\Ses") == "acme/mail-ses"
    assert found.installed_provider("Acme\\Mail\\Postmark") is None
    assert found.installed_provider("Acme\\Shared") is None
    assert found.has_transitively("acme/part")
    assert not found.has_transitively("acme/mail")


def test_a_moved_vendor_folder_is_followed_and_a_damaged_record_lists_nothing(tmp_path):
    record = json.dumps([installed("acme/mail", "2.1.0", {})])
    files = {"libs/composer/installed.json": record, "vendor/composer/installed.json": record[:-9]}
    moved = project(tmp_path / "a", {"config": {"vendor-dir": "libs"}}, files)
    assert moved.installed("acme/mail")
    assert not project(tmp_path / "b", {}, files).installed("acme/mail")
