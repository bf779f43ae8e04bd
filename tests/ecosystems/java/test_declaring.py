"""A new artifact reaches the importer's class path, in the version that the build gives it.

« and » mark what must be inserted.
"""

import re
from fnmatch import fnmatchcase

import pytest
from support.declaring import declared
from support.projects import project_at
from support.saved_forms import every_form

GSON = "com.google.code.gson:gson"
LOMBOK = "org.projectlombok:lombok"
LOG = "org.slf4j:slf4j-api"
BOOT = "org.springframework.boot"
BOM = f"platform('{BOOT}:spring-boot-dependencies:3.3.4')"
MAIN, SLOW_TEST = "src/main/java/A.java", "src/slowTest/java/A.java"
SETTINGS = {"settings.gradle": "include 'app', 'own-bom'\n"}
CATALOGUE = "gradle/libs.versions.toml"


@pytest.fixture
def check(shop):
    """In the expected text, * stands for the newest version."""

    def run(files, package=GSON, importer=MAIN, saved=str):
        before = {name: saved(re.sub("«[^»]*»", "", text)) for name, text in files.items()}
        after = {name: saved(re.sub("[«»]", "", t)) for name, t in files.items() if "«" in t}
        _, found = declared(shop, before, importer, package, dev="test" in importer.lower())
        assert isinstance(found, dict) and found.keys() == after.keys(), found
        for name, text in after.items():
            assert re.fullmatch(re.escape(text).replace(r"\*", r"[\d.]+"), found[name]), found

    return run


def listing(*lines):
    """A line that begins with + must be inserted."""
    rows = (f"«\n    {line[1:]}»" if line[0] == "+" else f"\n    {line}" for line in lines)
    return f"dependencies {{{''.join(rows)}\n}}\n"


def script(*lines, above="", below=""):
    return {"build.gradle": f"plugins {{ id 'java' }}\n{above}{listing(*lines)}{below}"}


def pom(body):
    return {"pom.xml": f"<project>{body}</project>"}


def named(coordinates):
    parts = zip(("groupId", "artifactId", "version", "scope"), coordinates.split(":"), strict=False)
    return "".join(f"<{name}>{value}</{name}>" for name, value in parts if value)


def listed(coordinates):
    return f"<dependencies><dependency>{named(coordinates)}</dependency></dependencies>"


def managing(coordinates):
    return f"<dependencyManagement>{listed(coordinates)}</dependencyManagement>"


@every_form
def test_a_configuration_that_does_not_see_the_platform_gets_it(check, saved):
    added = f"+compileOnly '{LOMBOK}'", f"+annotationProcessor {BOM}"
    files = script(f"implementation {BOM}", *added, f"+annotationProcessor '{LOMBOK}'")
    check(files, LOMBOK, saved=saved)
    files = script(
        f"+implementation {BOM}", f"+implementation '{GSON}'", f"testImplementation {BOM}"
    )
    check(files, saved=saved)


@pytest.mark.parametrize(
    "files",
    [
        script(f"api {BOM}", f"+implementation '{GSON}'"),
        script(f"constraints {{ api '{GSON}:2.8' }}", f"+implementation '{GSON}'"),
        script(
            f"+implementation '{GSON}'",
            below=f"dependencyManagement {{ dependencies {{ dependency '{GSON}:2.8' }} }}",
        ),
    ],
)
def test_a_managed_version_is_left_out(check, files):
    check(files)


BOOT_PLUGINS = f"id '{BOOT}' version '3.3.4' apply false; id 'io.spring.dependency-management'"
APPLIED = f"apply plugin: '{BOOT}'; apply plugin: 'io.spring.dependency-management'"


@pytest.mark.parametrize(
    ("root", "version"),
    [
        (f"subprojects {{ {listing(f'implementation {BOM}')} }}", ""),
        (f"project(':app') {{ {listing(f'implementation {BOM}')} }}", ""),
        (f"project(':web') {{ {listing(f'implementation {BOM}')} }}", ":*"),
        (listing(f"implementation {BOM}"), ":*"),
        (listing(f"implementation '{GSON}:2.8'"), ":*"),
        (f"plugins {{ {BOOT_PLUGINS} }}\nsubprojects {{ {APPLIED} }}", ""),
        (f"plugins {{ {BOOT_PLUGINS} }}", ":*"),
    ],
)
def test_only_what_the_root_says_of_a_module_holds_for_it(check, root, version):
    own = listing("api 'a:b:1'", f"+implementation '{GSON}{version}'")
    check(SETTINGS | {"build.gradle": root, "app/build.gradle": own}, importer=f"app/{MAIN}")


def test_a_module_does_not_have_the_roots_own_dependencies(shop):
    root = (
        listing("api 'a:root:1'")
        + "libraries.each { project(it) { "
        + listing("api 'a:all:1'")
        + "}}"
    )
    folder, workspace = shop(SETTINGS | {"build.gradle": root, "app/build.gradle": ""})
    assert project_at(folder / "app" / MAIN, workspace).declared == {"a:all"}


@pytest.mark.parametrize("project", ["project(':own-bom')", "projects.ownBom"])
def test_the_builds_own_platform_gives_the_version(check, project):
    files = {
        "own-bom/build.gradle": listing(f"constraints {{ api '{GSON}:2.8' }}"),
        "app/build.gradle": listing(f"api platform({project})", f"+implementation '{GSON}'"),
    }
    check(SETTINGS | files, importer=f"app/{MAIN}")


def test_a_module_without_a_script_has_its_list_in_the_roots(check):
    own = listing("api 'a:b:1'", f"+implementation '{GSON}:*'")
    files = script("api 'a:c:1'", below=f"project(':app') {{\n{own}}}\n")
    check(SETTINGS | files, importer=f"app/{MAIN}")


def test_a_familys_version_is_found_in_a_variable(check):
    sibling = "api group: 'org.slf4j', name: 'slf4j-nop', version: log"
    check(script(sibling, f'+implementation "{LOG}:${{log}}"', above="ext.log = '1.7'\n"), LOG)
    files = {
        "gradle.properties": "log=1.7.36\n",
        "build.gradle": "subprojects { " + listing('api "org.slf4j:slf4j-nop:$log"') + "}",
        "app/build.gradle": listing("api 'a:b:1'", f"+implementation '{LOG}:1.7.36'"),
    }
    check(SETTINGS | files, LOG, f"app/{MAIN}")


@pytest.mark.parametrize(
    "made",
    [
        "sourceSets { slowTest {} }",
        "sourceSets.create('slowTest')",
        "testing { suites { slowTest(JvmTestSuite) } }",
    ],
)
def test_a_source_sets_configuration_is_used_below_where_it_is_made(check, made):
    line = f"slowTestImplementation '{GSON}:*'"
    check(script("api 'a:b:1'", f"+{line}", above=f"{made}\n"), importer=SLOW_TEST)
    below = f"{made}«\n\ndependencies {{\n    {line}\n}}»\n"
    check(script("api 'a:b:1'", below=below), importer=SLOW_TEST)


@pytest.mark.parametrize(
    ("head", "importer", "configuration"),
    [
        ("plugins { java }", MAIN, "implementation"),
        ('apply(plugin = "java")', MAIN, '"implementation"'),
        (
            "plugins { java }\nval slowTest by sourceSets.creating",
            SLOW_TEST,
            '"slowTestImplementation"',
        ),
    ],
)
def test_kotlin_names_a_late_configuration_by_a_string(check, head, importer, configuration):
    text = f"{head}\n" + listing("// None yet.").replace(
        "{", f'{{«\n    {configuration}("{GSON}:*")»'
    )
    check({"build.gradle.kts": text}, importer=importer)


def test_a_catalogue_that_the_script_cannot_see_is_not_used(check):
    entries = f'[libraries]\ngson = "{GSON}:2.8"\n'
    own = listing("api 'a:b:1'", f"+implementation '{GSON}:*'")
    check({"build.gradle": own, "gradle/old.versions.toml": entries})
    files = SETTINGS | {"buildSrc/build.gradle": own, CATALOGUE: entries}
    check(files, importer=f"buildSrc/{MAIN}")


def test_a_new_name_in_a_catalogue_does_not_turn_another_into_a_group(check):
    entry = f'slf4jApi = {{ module = "{LOG}", version = "1.7" }}'
    entries = f'[libraries]\nslf4j = "org.slf4j:slf4j-nop:1.7"«\n{entry}»\n'
    check(
        script("api libs.slf4j.get()", "+implementation libs.slf4jApi") | {CATALOGUE: entries}, LOG
    )


@pytest.mark.parametrize(("managed", "written"), [("test", "compile"), ("provided", "")])
def test_a_managed_scope_does_not_hide_the_artifact(check, managed, written):
    check(pom(f"{managing(f'{GSON}:2.8:{managed}')}«{listed(f'{GSON}::{written}')}»"))


PARENT = f"<parent>{named('com.example:company:1')}</parent>"
JAVA_17 = "<properties><java.version>17</java.version></properties>"
JAVA_8 = "sourceCompatibility = 1.8\n"
IN_POM = f"<dependency>{named(f'{GSON}:VERSION')}</dependency>"
IN_SCRIPT = f"implementation '{GSON}:VERSION'"
LUCENE = "org.apache.lucene:lucene-core"


def test_a_stated_java_is_enough_beside_an_unknown_parent(check):
    check(pom(f"{PARENT}{JAVA_17}«{listed(f'{GSON}:*')}»"))


@pytest.mark.parametrize(
    ("files", "package", "importer", "snippet"),
    [
        (pom(PARENT), GSON, MAIN, IN_POM),
        (pom(managing(f"{GSON}-bom:1:import")), GSON, MAIN, IN_POM),
        (pom(JAVA_17), LUCENE, MAIN, IN_POM.replace(named(GSON), named(LUCENE))),
        (script(above="apply from: 'a.gradle'\n") | {"a.gradle": JAVA_8}, GSON, MAIN, IN_SCRIPT),
        (script() | {"buildSrc/src/main/groovy/a.gradle": JAVA_8}, GSON, MAIN, IN_SCRIPT),
        (script("api 'org.slf4j:a:' + log"), LOG, MAIN, f"implementation '{LOG}:VERSION'"),
        (
            script("api libs.a") | {CATALOGUE: f'[libraries]\na = "a:a:1"\ng.module = "{GSON}"\n'},
            GSON,
            MAIN,
            "implementation '{}:*'",
        ),
        (SETTINGS | script(), GSON, f"app/{MAIN}", "implementation '{}:*'"),
        (
            script(above=JAVA_8),
            GSON,
            "src/testFixtures/java/A.java",
            f"testFixturesImplementation '{GSON}:VERSION'",
        ),
    ],
)
def test_where_no_edit_is_sure_the_entry_is_shown(shop, files, package, importer, snippet):
    _, found = declared(shop, files, importer, package, dev="test" in importer)
    assert fnmatchcase(found, snippet.format(package))
