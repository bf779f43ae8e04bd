"""Rarer forms that a format's own documentation allows, and texts that fuzzing has found."""

from pathlib import Path

import pytest

from alongside.ecosystems import parse_manifest
from alongside.limits import LONGEST_EDITED_MANIFEST, MOST_DEPENDENCIES, MOST_TOKENS

DEPENDENCY = "<groupId>a</groupId><artifactId><![CDATA[b]]></artifactId>"


@pytest.mark.parametrize(
    ("name", "text", "public", "private"),
    [
        ("requirements.txt", "a-1.0.tar.bz2\nb-2.tgz", [], ["a", "b"]),
        (
            "setup.cfg",
            "[options]\n  install_requires =\n    a\n\n    b\n  zip_safe = 0",
            ["a", "b"],
            [],
        ),
        ("setup.py", 'größe = ["a"]\nsetup(install_requires=größe)', ["a"], []),
        ("environment.yml", "dependencies:\n- sel(win): b", [], ["b"]),
        ("package.json", r'{"dependencies": {"a": "a-1.tgz", "@b\/c": "1"}}', ["@b/c"], ["a"]),
        ("composer.json", '{"require": {"hhvm": "*", "A/B": "1"}}', ["a/b"], []),
        ("pom.xml", "<project><name>Laugst&oslash;l</name></project>", [], []),
        (
            "pom.xml",
            f"<project><dependencies><dependency>{DEPENDENCY}</dependency></dependencies></project>",
            ["a:b"],
            [],
        ),
        ("build.gradle.kts", 'dependencies { api("a", "b", "1") }', ["a:b"], []),
        ("build.gradle", "dependencies { api group: 'a', name: b }", [], ["a:b$"]),
        ("Gemfile", 'größe = 1\ngem "a"', ["a"], []),
    ],
)
def test_what_is_declared(name, text, public, private):
    manifest = parse_manifest(Path(name), text)
    assert manifest.problem is None
    assert [d.package for d in manifest.dependencies if d.from_registry] == public
    assert [d.package for d in manifest.dependencies if not d.from_registry] == private
    assert all(d.start < d.end for d in manifest.dependencies)


def test_what_else_is_named():
    assert parse_manifest(Path("requirements.txt"), "-r a b.txt --pre").includes == [
        Path("a b.txt")
    ]
    pom = "<project><subprojects><subproject>a</subproject></subprojects></project>"
    assert parse_manifest(Path("pom.xml"), pom).members == ["a"]
    assert not parse_manifest(Path("build.gradle"), 'dependencies.add("api", "a:b:1")').complete


def test_a_very_long_manifest_is_read_and_not_edited():
    manifest = parse_manifest(Path("requirements.txt"), "a\n" + "#" * LONGEST_EDITED_MANIFEST)
    assert (manifest.problem, len(manifest.dependencies), manifest.add("b")) == (None, 1, None)


def test_only_maven_knows_the_entities_of_html():
    assert "entity" in parse_manifest(Path("a.csproj"), "<Project>&oslash;</Project>").problem


def test_a_comment_above_json_is_an_error_that_hides_nothing():
    manifest = parse_manifest(Path("package.json"), '// Ours\n{"dependencies": {"a": "1"}}')
    assert "not JSON" in manifest.problem
    assert [found.package for found in manifest.dependencies] == ["a"]


@pytest.mark.parametrize(
    ("name", "text", "reason"),
    [
        ("requirements.txt", "a\n" * (MOST_DEPENDENCIES + 1), "5,000 dependencies"),
        ("package.json", "," * (MOST_TOKENS + 1), "150,000 tokens"),
        ("pom.xml", "<a" + " b" * MOST_TOKENS, "150,000 tokens"),
        ("build.gradle", ";" * (MOST_TOKENS + 1), "150,000 tokens"),
        ("pyproject.toml", "a = " + "9" * 5000, "too long"),
        ("Gemfile", "#" * 3_000_000, "longer than"),
    ],
    ids=lambda given: given[:16],
)
def test_past_a_limit_a_manifest_is_refused_and_empty(name, text, reason, monkeypatch):
    monkeypatch.setattr("alongside.deadline.thread_time", lambda: 0.0)
    manifest = parse_manifest(Path(name), text)
    assert reason in manifest.problem
    assert (manifest.text, manifest.dependencies, manifest.cursor(1)) == (text, [], None)
    assert manifest.edits("a:b" if "." in name else "b", False, "1.0", []) == []
