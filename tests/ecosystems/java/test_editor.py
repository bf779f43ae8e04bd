"""Java projects, through the real server and the command line."""

import pytest
from support.command import answer, run
from support.files import write_files

MAIN = "app/src/main/java/com/acme/app"
TEST = "app/src/test/java/com/acme/app"


def named(package, more=""):
    group, artifact = package.split(":")
    return f"<groupId>{group}</groupId><artifactId>{artifact}</artifactId>{more}"


def pom(head, *packages):
    listed = "".join(f"<dependency>{named(package)}</dependency>" for package in packages)
    return f"<project>{head}<dependencies>{listed}</dependencies></project>"


def module(name, *packages):
    return pom(
        f"<parent>{named('com.acme:all')}</parent><artifactId>{name}</artifactId>", *packages
    )


BUILD = {
    ".git/HEAD": "",
    "pom.xml": pom(
        named("com.acme:all", "<modules><module>app</module><module>base</module></modules>")
        + "<properties><log>org.slf4j</log></properties>",
        "org.junit.jupiter:junit-jupiter",
    ),
    "app/pom.xml": module("app", "${log}:slf4j-api", "${project.groupId}:base"),
    "base/pom.xml": module("base", "org.jsoup:jsoup"),
    "base/src/main/java/com/acme/base/Document.java": "package com.acme.base;\n",
    "base/src/main/java/okio/Own.java": "package okio;\n",
    f"{MAIN}/Logger.java": "package com.acme.app;\nclass Logger {}\n",
    f"{MAIN}/Other.java": "package com.acme.app;\nimport org.slf4j.Logger;\nclass Other {}\n",
}


@pytest.mark.parametrize(
    ("imports", "code", "first"),
    [
        ("", "Li$0st<String> a;", "Import List from java.util"),
        ("", "LoggerFact$0ory.getLogger();", "Import LoggerFactory from org.slf4j"),
        ("", "assertEq$0uals(1, 1);", "Import assertEquals from org.junit.jupiter.api.Assertions"),
        ("", "Patt$0ern.compile(a);", "Import Pattern from java.util.regex"),
        ("", "Log$0ger a;", None),
        ("", "Str$0ing a;", None),
        ("import com.acme.base.*;", "Docu$0ment a;", None),
        ("import org.slf4j.*;", "LoggerFact$0ory.getLogger();", None),
        ("import static org.junit.jupiter.api.Assertions.*;", "assertEq$0uals(1, 1);", None),
        ("import org.slf4j.*;", "Li$0st<String> a;", "Import List from java.util"),
    ],
)
def test_missing_names(editor, tmp_path, imports, code, first):
    text = f"package com.acme.app;\n{imports}\nclass ATest {{ void f() {{ {code} }} }}\n"
    path = write_files(tmp_path, BUILD | {f"{TEST}/ATest.java": ""}) / TEST / "ATest.java"
    assert next(iter(editor.titles(editor.open(path, text, "java"))), None) == first


def test_an_edit_is_made_to_the_unsaved_pom(editor, tmp_path):
    write_files(tmp_path, BUILD)
    build = editor.open(tmp_path / "app/pom.xml", "<!-- 🚀 -->\n" + module("app"), "xml")
    buffer = editor.open(tmp_path / TEST / "A.java", "import com.google.gs$0on.Gson;\n", "java")
    editor.choose(buffer, "Add com.google.code.gson:gson to pom.xml for development")
    assert f"<dependencies><dependency>{named('com.google.code.gson:gson')}<version>" in build.text
    assert build.text.endswith("<scope>test</scope></dependency></dependencies></project>")
    assert not any(title.startswith("Add ") for title in editor.titles(buffer))


def test_a_boot_project_gets_the_starter(editor, write):
    starter = "org.springframework.boot:spring-boot-starter"
    write("pom.xml", pom(f"<parent>{named(f'{starter}-parent')}</parent>", f"{starter}-web"))
    code = "import org.springframework.security.w$0eb.SecurityFilterChain;\n"
    titles = editor.titles(editor.open(write("A.java", ""), code, "java"))
    assert titles[0] == f"Add {starter}-security to pom.xml"


def test_without_a_version_the_line_is_shown(editor, write):
    write("build.gradle", "dependencies {\n  implementation 'a:b:1'\n}\n")
    buffer = editor.open(write("A.java", ""), "import androidx.ro$0om.Dao;\n", "java")
    title = "Show how to declare androidx.room:room-runtime"
    editor.choose(buffer, title)
    [message] = editor.messages()
    assert message.startswith("Add `implementation 'androidx.room:room-runtime:VERSION'`")
    assert message.endswith("For VERSION, choose a release that suits the project.")


def test_a_typo_in_an_artifact_is_mended_without_its_group(editor, write):
    build = editor.open(write("pom.xml", ""), pom("", "org.slf4j:slf4j-a$0ip"), "xml")
    editor.choose(build, editor.titles(build)[0])
    assert build.text == pom("", "org.slf4j:slf4j-api")


def test_check_knows_parents_modules_and_starters(tmp_path):
    modules = "org.slf4j org.junit.jupiter.api org.jsoup okio com.acme.base com.google.gson"
    code = "".join(f"import {name}.A;\n" for name in modules.split())
    web = {
        "web/pom.xml": pom("", "org.springframework.boot:spring-boot-starter-web"),
        "web/A.java": "import org.springframework.http.A;\nimport jakarta.servlet.B;\n",
        "far/pom.xml": pom(f"<parent>{named('com.acme:remote')}</parent>"),
        "far/A.java": code,
    }
    write_files(tmp_path, BUILD | web | {f"{MAIN}/A.java": code})
    lines = run("check", ".", cwd=tmp_path).stdout.splitlines()
    [undeclared] = [line for line in lines if "is not declared" in line]
    assert "com.google.code.gson:gson" in undeclared
    assert any("pom.xml" in line and "not checked" in line for line in lines)


def test_advice_is_of_today(tmp_path):
    arguments = "--language", "java", "--with", "org.springframework.web.servlet", "-n", "40"
    names = [row["library"] for row in answer("suggest", *arguments, cwd=tmp_path)]
    dead = (
        "javax.servlet",
        "log4j:",
        "org.apache.log4j",
        "springfox",
        "org.codehaus.jackson",
        "org.joda.time",
    )
    assert names
    assert not [name for name in names if name.startswith(dead)]
