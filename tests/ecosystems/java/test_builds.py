"""What Maven and Gradle builds declare, and the edits that they take."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.files import write_files
from support.projects import project_at
from support.saved_forms import every_form

from alongside.ecosystems import parse_manifest
from alongside.text import apply

GSON = "com.google.code.gson:gson"
BOOT = "org.springframework.boot"


def named(package, more=""):
    group, artifact = package.split(":")
    return f"<groupId>{group}</groupId><artifactId>{artifact}</artifactId>{more}"


def needs(package, more=""):
    return f"<dependency>{named(package, more)}</dependency>"


def pom(*dependencies, head=""):
    return f"<project>{head}<dependencies>{''.join(dependencies)}</dependencies></project>"


def check(name, snippet, saved=str, package=GSON, dev=False, version="2.0"):
    """What lies between « and » is what adding the package must insert."""
    parts = saved(snippet).replace("»", "«").split("«")
    manifest = parse_manifest(Path(name), "".join(parts[::2]))
    edits = manifest.edits(package, dev, version, [manifest])
    result = apply(manifest.text, edits[0].insertions if edits else [])
    assert result == "".join(parts)
    assert not edits or not parse_manifest(Path(name), result).edits(package, dev, version, [])


def declared(name, text):
    return [(d.package, d.dev) for d in parse_manifest(Path(name), text).dependencies]


def test_a_pom_declares_only_the_projects_own_dependencies():
    head = (
        "<properties><g>com.google.${code}.gson</g><code>code</code><a>${a}${a}</a></properties>"
        f"<dependencyManagement><dependencies>{needs('a:managed')}</dependencies></dependencyManagement>"
        f"<build><plugins><plugin><dependencies>{needs('a:plugin')}</dependencies></plugin></plugins></build>"
        f"<profiles><profile><dependencies>{needs('a:profile')}</dependencies></profile></profiles>"
    )
    excluding = (
        f"<scope>test</scope><exclusions><exclusion>{named('a:no')}</exclusion></exclusions>"
    )
    text = pom(needs("${g}:gson"), f"<!--{needs('a:old')}-->", needs("a:b", excluding), head=head)
    assert declared("pom.xml", text) == [("a:profile", False), (GSON, False), ("a:b", True)]
    check("pom.xml", text)


def test_a_new_list_is_the_projects_and_not_a_plugins():
    check(
        "pom.xml",
        '<project xmlns="urn:pom"><dependencyManagement><dependencies/></dependencyManagement>'
        f"«<dependencies>{needs(GSON, '<version>2.0</version>')}</dependencies>»"
        "<build><plugins><plugin><dependencies/></plugin></plugins></build></project>",
    )


@every_form
def test_a_dependency_follows_the_poms_layout_and_precedes_the_tests(saved):
    snippet = f"""<project>
\t<dependencies>
\t\t{needs("a:b")} <!-- Kept. -->
«\t\t<dependency>
\t\t\t<groupId>com.google.code.gson</groupId>
\t\t\t<artifactId>gson</artifactId>
\t\t\t<version>2.0</version>
\t\t</dependency>
»\t\t{needs("a:a", "<scope>test</scope>")}
\t</dependencies>
</project>
"""
    check("pom.xml", snippet, saved)


def boot(version):
    parent = named(f"{BOOT}:spring-boot-starter-parent", f"<version>{version}</version>")
    return f"<parent>{parent}</parent>"


def managing(*dependencies):
    listed = f"<dependencies>{''.join(dependencies)}</dependencies>"
    return f"<dependencyManagement>{listed}</dependencyManagement>"


@pytest.mark.parametrize(
    ("head", "package", "version", "written"),
    [
        ("", GSON, None, None),
        ("", GSON, "1</version><x>", None),
        (boot("3.2.0"), GSON, "2.0", ""),
        (boot("3.2.0"), "org.jsoup:jsoup", "2.0", "<version>2.0</version>"),
        (boot("3.2.0"), f"{BOOT}:spring-boot-starter-webmvc", "4.0.0", None),
        (boot("4.0.0"), f"{BOOT}:spring-boot-starter-webmvc", "4.0.0", ""),
        (managing(needs(GSON, "<version>1</version>")), GSON, None, ""),
        (
            managing(needs("org.junit:junit-bom", "<scope>import</scope>")),
            "org.junit.jupiter:a",
            None,
            "",
        ),
        (
            managing(needs("org.slf4j:a", "<version>${v}</version>")),
            "org.slf4j:b",
            "2.0",
            "<version>${v}</version>",
        ),
        ("", "org.projectlombok:lombok", "2.0", "<version>2.0</version><scope>provided</scope>"),
    ],
)
def test_the_version_that_a_pom_gets(head, package, version, written):
    added = "" if written is None else f"«{needs(package, written)}»"
    check("pom.xml", pom(needs("a:b"), added, head=head), package=package, version=version)


@pytest.mark.parametrize("text", ["<project><dependencies></project>", "<settings/>", ""])
def test_a_broken_pom_is_named_and_left_alone(text):
    assert "pom.xml cannot be read" in parse_manifest(Path("pom.xml"), text).problem
    check("pom.xml", text)


@every_form
def test_what_a_gradle_script_declares(saved):
    text = """buildscript { dependencies { classpath 'a:plugin:1' } }
dependencies {
    implementation 'a:one:1', "a:two:${versions["x"]}",
        'a:three'
    api(group = "a", name = "four", version = "1")
    // implementation 'a:comment:1'
    testImplementation('a:five:1:tests@jar') { exclude group: 'a', module: 'no' }
    implementation platform('a:bom:1'); runtimeOnly project(':a:b')
    if (large) { compileOnly group: 'a', name: 'six' }
    constraints { implementation 'a:constraint:1' }
}
"""
    names = ["one", "two", "three", "four", "five", "six"]
    assert declared("build.gradle", saved(text)) == [(f"a:{n}", n == "five") for n in names]


@every_form
@pytest.mark.parametrize(
    ("name", "snippet"),
    [
        (
            "build.gradle",
            "dependencies {\n  implementation 'a:b:1' // Kept.\n"
            "«  implementation '%s'\n»  testImplementation 'c:d:1'\n}\n",
        ),
        (
            "build.gradle",
            'dependencies {\n\tcompile("a:b:1")\n\tcompile("c:d:1") {\n\t\tforce = true\n\t}\n'
            '«\tcompile("%s")\n»}\n',
        ),
        ("build.gradle.kts", 'plugins {\n  java\n}\ndependencies {«\n  implementation("%s")\n»}\n'),
        (
            "build.gradle",
            "apply plugin: 'java'\nbuildscript {\n  dependencies { classpath 'a:b:1' }\n}"
            "«\n\ndependencies {\n  implementation '%s'\n}»\n",
        ),
        (
            "build.gradle",
            "dependencies {\n«  implementation '%s'\n»  testImplementation 'c:d:1'\n}\n",
        ),
        ("build.gradle", "subprojects {\n  dependencies { implementation 'a:b:1' }\n}\n"),
        ("build.gradle", "dependencies {\n  implementation 'a:b:1'\n"),
    ],
)
def test_where_a_gradle_dependency_goes(name, snippet, saved):
    check(name, snippet.replace("%s", f"{GSON}:2.0"), saved)


def test_gradle_leaves_out_a_managed_version_and_runs_a_processor():
    check(
        "build.gradle",
        f"plugins {{\n  id 'java'\n  id '{BOOT}' version '3.2.0'\n"
        f"  id 'io.spring.dependency-management'\n}}\n"
        "dependencies {\n«  compileOnly 'org.projectlombok:lombok'\n"
        "  annotationProcessor 'org.projectlombok:lombok'\n»}\n",
        package="org.projectlombok:lombok",
    )


CATALOGUE = """[versions]
log = "1.7.36"

[libraries]
guava = "com.google.guava:guava:33.0"
jsoup = { group = "org.jsoup", name = "jsoup", version = "1" }
slf4j-api = { module = "org.slf4j:slf4j-api", version.ref = "log" }

[bundles]
logs = ["slf4j-api"]
"""
SCRIPT = "dependencies {\n    api(libs.guava)\n    api(libs.bundles.logs)\n}\n"


@pytest.mark.parametrize(
    ("package", "accessor", "entry"),
    [
        ("org.jsoup:jsoup", "jsoup", None),
        (GSON, "gson", f'gson = {{ module = "{GSON}", version = "2.0" }}'),
        (
            "com.google.zxing:core",
            "zxing.core",
            'zxing-core = { module = "com.google.zxing:core", version = "2.0" }',
        ),
        (
            "org.slf4j:slf4j-simple",
            "slf4j.simple",
            'slf4j-simple = { module = "org.slf4j:slf4j-simple", version = "1.7.36" }',
        ),
    ],
)
def test_a_build_with_a_catalogue_names_its_dependencies_through_it(
    tmp_path, package, accessor, entry
):
    files = {"settings.gradle.kts": 'include("app")', "gradle/libs.versions.toml": CATALOGUE}
    write_files(tmp_path, files | {"app/build.gradle.kts": SCRIPT})
    project = project_at(tmp_path / "app/A.java")
    assert project.declared == {"com.google.guava:guava", "org.slf4j:slf4j-api"}
    edits = project.manifests[0].edits(package, False, "2.0", project.manifests)
    script, *catalogue = (apply(edit.manifest.text, edit.insertions) for edit in edits)
    assert script == SCRIPT.replace("}", f"    implementation(libs.{accessor})\n}}")
    assert [text.replace(f"{entry}\n", "+") != text for text in catalogue] == [True] * bool(entry)


@pytest.mark.parametrize(
    ("name", "snippet", "prefix", "result"),
    [
        ("build.gradle", "dependencies {\n  api 'gs$0'\n}", "gs", f"api '{GSON}:2.0'\n"),
        ("build.gradle", "dependencies {\n  api 'gs$0\n}", "gs", f"api '{GSON}:2.0'\n"),
        ("build.gradle", "dependencies {\n  api 'a:$0b:1'\n}", "a:", f"api '{GSON}:1'\n"),
        ("build.gradle.kts", "dependencies {\n  $0\n}", "", f'  implementation("{GSON}:2.0")\n'),
        ("libs.versions.toml", '[libraries]\na = { module = "g$0" }', "g", f'module = "{GSON}" }}'),
        (
            "pom.xml",
            pom("\n  gs$0\n"),
            "gs",
            "<artifactId>gson</artifactId>\n    <version>2.0</version>\n  </dependency>\n",
        ),
        ("pom.xml", pom(needs("com.google.code.gson:g$0")), "com.google.code.gson:g", needs(GSON)),
        (
            "pom.xml",
            pom("<dependency><artifactId>g$0</artifactId></dependency>"),
            "g",
            "gson</artifactId>\n<groupId>com.google.code.gson</groupId>\n<version>",
        ),
    ],
)
def test_completing_a_dependency(name, snippet, prefix, result):
    manifest = parse_manifest(Path(name), snippet.replace("$0", ""))
    slot = manifest.cursor(snippet.index("$0"))
    text = manifest.completion(slot, GSON, "2.0", [])
    assert slot.prefix == prefix
    assert result in manifest.text[: slot.start] + text + manifest.text[slot.end :]


@pytest.mark.parametrize(
    ("name", "snippet"),
    [
        ("build.gradle", "dependencies {\n  api 'a:b:1$0'\n}"),
        ("build.gradle", "dependencies {\n  api project(':$0')\n}"),
        ("build.gradle", "dependencies {\n  // api '$0'\n}"),
        ("build.gradle", "repositories {\n  $0\n}"),
        ("pom.xml", pom(needs("a:b", "<version>$0</version>"))),
        ("pom.xml", pom("<!--\n$0\n-->")),
    ],
)
def test_no_completion_outside_a_name(name, snippet):
    assert parse_manifest(Path(name), snippet.replace("$0", "")).cursor(snippet.index("$0")) is None


PARTS = [
    *(
        "dependencies {",
        "}",
        "\n",
        " api 'a:b:1'",
        "(",
        ")",
        "'",
        '"',
        "/*",
        "//",
        ",",
        " if (a) {",
    ),
    *("<project>", "<dependencies>", "</dependencies>", "</project>", needs("a:b"), "<dependency>"),
    *("[libraries]\n", 'a = "b:c"', "a = {", "module"),
]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(
    st.sampled_from(["pom.xml", "build.gradle", "libs.versions.toml"]),
    st.lists(st.sampled_from(PARTS), max_size=9).map("".join),
)
def test_any_text_is_read_and_an_edit_adds_one_dependency(name, text):
    manifest = parse_manifest(Path(name), text)
    slots = filter(None, map(manifest.cursor, range(len(text) + 1)))
    assert all(0 <= slot.start <= slot.end <= len(text) for slot in slots)
    for edit in manifest.edits(GSON, False, "2.0", []):
        after = declared(name, apply(text, edit.insertions))
        assert sorted(after) == sorted([*declared(name, text), (GSON, False)])


@every_form
@pytest.mark.parametrize(
    ("above", "below"),
    [
        ("implementation 'a:b:' +\n  version", ""),
        ("implementation \\\n  'a:b:1'", ""),
        ("implementation group: 'a', name:\n  'b'", ""),
        ("implementation 'a:b:1'\n implementation('a:c:1')\n {\n  transitive = false\n }", ""),
        ("implementation 'a:b:1'\n implementation('a:c:1')\n  .because('d')", ""),
        ("implementation 'a:b:1'", " if (c)\n  implementation 'a:c:1'\n else\n  api 'a:d:1'\n"),
    ],
)
def test_a_gradle_statement_of_several_lines_stays_whole(above, below, saved):
    snippet = f"dependencies {{\n {above}\n« implementation '{GSON}:2.0'\n»{below}}}\n"
    check("build.gradle", snippet, saved)


@pytest.mark.parametrize(
    "snippet",
    [
        "plugins { id 'com.android.application' version '8' apply false }\n",
        "subprojects {\n apply plugin: 'java'\n}\n",
        "allprojects {\n apply plugin: 'java'\n}\n"
        f"«\ndependencies {{\n implementation '{GSON}:2.0'\n}}\n»",
    ],
)
def test_only_its_own_plugins_make_a_project_one_of_java(snippet):
    check("build.gradle", snippet)


def test_a_version_variable_is_defined_before_its_use():
    snippet = (
        'dependencies {\n api "a:b:1"\n implementation "a:c:1"\n def v = \'1\'\n'
        '« implementation "org.slf4j:slf4j-api:$v"\n» runtimeOnly "org.slf4j:slf4j-nop:$v"\n}\n'
    )
    check("build.gradle", snippet, package="org.slf4j:slf4j-api")


def test_a_removed_configuration_is_not_written_beside_its_successor():
    snippet = (
        "dependencies {\n compile 'a:b:1'\n testImplementation 'a:c:1'\n"
        f"« testImplementation '{GSON}:2.0'\n»}}\n"
    )
    check("build.gradle", snippet, dev=True)


def test_a_profiles_property_is_not_used_outside_it():
    kin = needs("org.slf4j:slf4j-nop", "<version>${v}</version>")
    profile = f"<properties><v>1</v></properties><dependencies>{kin}</dependencies>"
    added = needs("org.slf4j:slf4j-api", "<version>2.0</version>")
    snippet = pom(f"«{added}»", head=f"<profiles><profile>{profile}</profile></profiles>")
    check("pom.xml", snippet, package="org.slf4j:slf4j-api")
