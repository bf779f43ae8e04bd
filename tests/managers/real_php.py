"""Composer locks what composer.json requires, out of a repository in its own settings."""

import json

from managers.judging import CRLF, TOOLS, Case, judged_by, run, versions_in
from support.files import write_files

NEW = "twig/twig"
DEBIAN = TOOLS / "debian/usr"


def by_composer(folder):
    names = "psr/log", "phpunit/phpunit", NEW
    packages = [
        {"name": name, "version": version, "type": "metapackage"}
        for name in names
        for version in versions_in(folder)
    ]
    repositories = {"packagist.org": False, "own": {"type": "package", "package": packages}}
    home = write_files(
        folder.parent / "composer", {"config.json": json.dumps({"repositories": repositories})}
    )
    run(
        folder,
        *("php", f"-dinclude_path={DEBIAN}/share/php", DEBIAN / "bin/composer"),
        *("update", "--no-install", "--no-audit", "--no-plugins", "--no-scripts"),
        COMPOSER_HOME=str(home),
        COMPOSER_DISABLE_NETWORK="1",
    )
    lock = json.loads((folder / "composer.lock").read_text())
    return [
        f"{label} {package['name']} {package['version']}"
        for label in ("packages", "packages-dev")
        for package in lock[label]
    ]


def composer_json(**fields):
    manifest = {"name": "acme/shop", "require": {"php": ">=8.2", "psr/log": "^1.0.0"}} | fields
    return {"composer.json": json.dumps(manifest, indent=4)}


LOCKED = {"packages": [{"name": NEW, "version": "v2.16.1"}], "packages-dev": []}
LOCK = {"composer.lock": json.dumps(LOCKED)}
PROJECTS = {
    "one list": (composer_json(), "*"),
    "two lists": (composer_json(**{"require-dev": {"phpunit/phpunit": "9.0.0"}}), "*"),
    "no list": ({"composer.json": "{\n}\n"}, "*"),
    "escaped slashes": ({"composer.json": '{"require":{"psr\\/log":"1.0.0"}}'}, "*"),
    "an old PHP and a lock": (composer_json(require={"php": ">=7.4"}) | LOCK, "2.16.1"),
    "a conflict with old releases": (composer_json(conflict={NEW: "<2.0.0"}), "*"),
    "a conflict with new releases": (composer_json(conflict={NEW: ">=2.0.0"}), None),
    "a replaced package": (composer_json(replace={NEW: "1.0.0"}), None),
}
test_composer = judged_by(
    by_composer,
    {
        f"{name}, {label}": Case(
            files, "a.php", NEW, dev, (f"{label} {NEW} {version}",) if version else ()
        )
        for name, (files, version) in PROJECTS.items()
        for dev, label in ((False, "packages"), (True, "packages-dev"))
    },
    CRLF,
)
