"""Reading a Java file, its unbound names, and where its imports go."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.sources import check_added, parse, saved

from alongside.ecosystems import language_named
from alongside.source.imports import Import
from alongside.source.source import Style
from alongside.text import apply

JAVA = language_named("java")
GSON = "import com.google.gson.Gson;"


@pytest.mark.parametrize(
    ("statement", "imported"),
    [
        (GSON, ("com.google.gson", "Gson")),
        ("import java.util.*;", ("java.util", "*")),
        ("import java.util.Map.Entry;", ("java.util.Map", "Entry")),
        ("import static org.junit.Assert.fail;", ("org.junit.Assert", "fail")),
        ("import static org.junit.Assert.*;", ("org.junit.Assert", "*")),
        ("import static java.lang.Math.PI;", ("java.lang.Math", "PI")),
        ("import static a.b.Colour.Red;", ("a.b.Colour", "Red", "Red")),
        ("import org.HdrHistogram.Histogram;", ("org.HdrHistogram", "Histogram")),
    ],
)
def test_an_import_is_read_and_written_back(statement, imported):
    for source, _ in saved(f"package größe;\n{statement}\nclass A {{}}\n", ".java"):
        assert [site.imported for site in source.imports()] == [Import(*imported)]
    assert JAVA.render(Import(*imported)) == statement


def test_only_real_imports_are_read():
    text = (
        "import a /* odd */ .\n  B; import c.D;\n// import e.F;\n/*\nimport g.H;\n*/\nimport i.\n"
        'import module java.base;\nimport j.K;\nclass A { String s = """\nimport l.M;\n"""; }\n'
    )
    for source, _ in saved(text, ".java"):
        assert [site.imported.module for site in source.imports()] == ["a", "c", "j"]


@pytest.mark.parametrize(
    ("module", "libraries", "is_standard"),
    [
        ("org.junit.jupiter.api.Assertions", ["org.junit.jupiter.api", "org.junit.jupiter"], False),
        ("okhttp3", ["okhttp3"], False),
        ("javax.xml.parsers", ["javax.xml.parsers", "javax.xml"], True),
        ("javax.xml.bind", ["javax.xml.bind", "javax.xml"], False),
        ("javax.xml.bind:jaxb-api", [], False),
    ],
)
def test_libraries_of_a_module(module, libraries, is_standard):
    assert (JAVA.library_names(module), JAVA.is_standard(module)) == (libraries, is_standard)


@pytest.mark.parametrize(
    ("code", "names"),
    [
        (
            "@Entity class A extends B implements C<D> { E[] f(F g) throws G {} }",
            "Entity B C D E F G",
        ),
        ("class A { String s; Override o; Thread.State t; A a; int n = Math.abs(1); }", ""),
        ("class A<T> { <U> U f(T t) {} U g; }", "U"),
        ("class A { class List {} List a; }\nclass B { List b; A c; }", "List"),
        ("class A { void f() { class L {} L a; } void g() { L b; } }", "L"),
        ("class A { Map.Entry e; java.util.List l; Object o = a.b.C.d(); }", "Map"),
        (
            "class A { Object o = Files.list(X.Y).map(Path::toString), c = Z.class; }",
            "Files X Path Z",
        ),
        (
            "class A { void f() { Foo mock = mock(a); f(); a.when(); hashCode(); } }",
            "Foo mock",
        ),
        (
            "class A extends B { void f() { helper(TAG); LOG.info(); assertTrue(URI.create()); } }",
            "B assertTrue URI",
        ),
        ("class A extends TestCase { void f() { assertTrue(a); } }", "TestCase"),
        ("enum E { ONE; E f(String s) { return values().length > 1 ? valueOf(s) : g(); } }", "g"),
        ("class A { static int MAX = 1; int f(int N) { return MAX + N + MIN; } }", "MIN"),
        ("enum E { ONE, TWO(ONE); int f(E e) { switch (e) { case THREE: return 1; } } }", ""),
        ("record P(int X, Q q) { P { f(X); } void f(int a) { OUT: for (;;) break OUT; } }", "Q"),
        (
            "class A { void f(Object o) { if (o instanceof R S) S.g(); f(T -> T.h()); } }",
            "R",
        ),
        ('@Tag(Name = "Gson") class A { /* List */ String s = "Map.of()"; }', "Tag"),
        ("import a.List;\nimport static a.B.when;\nclass A { List l = when(); B b; }", "B"),
        ("import java.util.*;\nclass A { List<File> l; }", "File"),
        ("import module java.base;\nclass A { List<Gson> l; }", "Gson"),
        ("@Nullable\npackage a.b;", "Nullable"),
        ("class A { Object o = outer.new Inner(); }", ""),
        ("module a.b { requires c.d; exports a.b; }", ""),
        (
            "class A { void f() {\n  List<String> a = new ArrayList<>();\n  a.\n} }",
            "List ArrayList",
        ),
    ],
)
def test_unbound_names(code, names):
    for source, _ in saved(code + "\n", ".java"):
        assert [use.name for use in source.unbound()] == names.split()


@pytest.mark.parametrize(
    ("snippet", "statements"),
    [
        (f"/* Licence. */\npackage a;\n\n«{GSON}\n\n»/** Doc. */\nclass A {{}}\n", GSON),
        (f"package a; // Ours.\n«\n{GSON}\n\n»@Foo\nclass A {{}}\n", GSON),
        (f"// Copyright Acme\n\n«{GSON}\n\n»/** Doc. */\nclass A {{}}\n", GSON),
        (f"package a;\n\n«{GSON}\n\n»/** @author Ann */\n\nclass A {{}}\n", GSON),
        (f"/** Copyright Acme */\n«{GSON}\n\n»/** @author Ann */\nclass A {{}}\n", GSON),
        (f"///usr/bin/env jbang\n«{GSON}\n\n»class A {{}}\n", GSON),
        (f"@Nullable\npackage a;\n«\n{GSON}\n»", GSON),
        (f"package a; «{GSON}\n»class A {{}}\n", GSON),
        (f"«{GSON}\n»import java.util.List;\n", GSON),
        ("import com.a.B;\nimport java.util.List;\n«import org.c.D;\n»", "import org.c.D;"),
        (f"import java.util.List;\n\nimport com.a.B;\n«{GSON}\n»import shop.C;\n", GSON),
        (
            "import org.a.B;\n\n«import java.io.File;\n»import java.util.List;\n",
            "import java.io.File;",
        ),
        (f"import static a.B.c;\n«\n{GSON}\n»\nclass A {{}}\n", GSON),
        ("import z.Y;\n«\nimport static a.B.c;\n»", "import static a.B.c;"),
        ("import static a.B.c;\n«import static d.E.f;\n»\nimport a.B;\n", "import static d.E.f;"),
        (f"import a.B;\n«{GSON}\n»import org.\nclass A {{ void f( {{ }}\n", GSON),
        ("import com.google.gson.*;\n", GSON),
        ("import other.Gson;\n", GSON),
        ("class Gson {}\n", GSON),
        ("package a.\nclass A {}\n", GSON),
        ("/* open\npackage a;\n", GSON),
    ],
)
def test_where_an_import_goes(snippet, statements):
    check_added(snippet, statements, ".java")


@pytest.mark.parametrize(
    ("snippet", "imported", "result"),
    [
        ("import $0\nclass A {}", ("a.b", "C"), "import a.b.C;\nclass A {}"),
        ("import a.$0x.Y; // 🚀", ("a.b", "C"), "import a.b.C; // 🚀"),
        ("import static org.m$0", ("org.mockito", "Mock"), "import static org.mockito.Mockito.*;"),
        ("import static $0;", ("a.B", "c"), "import static a.B.c;"),
    ],
)
def test_completing_an_import(snippet, imported, result):
    offset = snippet.index("$0")
    source = parse(snippet.replace("$0", ""), ".java")
    cursor = source.cursor(offset)
    text = source.completion_text(cursor, Import(*imported))
    assert source.text[: cursor.span.start] + text + source.text[cursor.span.end :] == result


@pytest.mark.parametrize(
    "snippet", ["/*\nimport a$0\n*/", "package a$0", "import a.B; $0", "import$0"]
)
def test_no_cursor_outside_an_import(snippet):
    assert all(source.cursor(offset) is None for source, offset in saved(snippet, ".java"))


LINES = st.lists(
    st.sampled_from(
        [
            *(
                "package a;",
                "package",
                "import a.B;",
                "import static a.B.c;",
                "import a.",
                "import",
            ),
            *(
                "class A {",
                "}",
                "@Foo",
                "/*",
                "*/",
                '"""',
                "// é🚀",
                "List<X> x = y(Z.W);",
                ";",
                "",
            ),
        ]
    ),
    max_size=10,
).map("\n".join)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(LINES, LINES)
def test_an_edited_file_reads_as_a_fresh_one_and_takes_an_import_once(before, after):
    edited, fresh = parse(before, ".java"), parse(after, ".java")
    edited.unbound()
    edited.update(after)
    assert (edited.imports(), edited.unbound()) == (fresh.imports(), fresh.unbound())
    wanted = Import("com.google.gson", "Gson")
    if made := fresh.add_imports([wanted], 0, Style()):
        imports = [site.imported for site in parse(apply(after, made), ".java").imports()]
        assert imports.count(wanted) == 1


@pytest.mark.parametrize(
    ("code", "suited"),
    [
        ("@Pattern String a;", "annotation"),
        ("Object a = Pattern.compile(b);", "class"),
        ("Object a = new Pattern();", "class"),
        ("Pattern a;", "class"),
        ("Object a = Pattern.class;", "annotation class"),
        ("Pattern.Flag a;", "annotation class"),
    ],
)
def test_a_use_tells_an_annotation_from_a_class_of_its_name(code, suited):
    modules = {"annotation": "jakarta.validation.constraints", "class": "java.util.regex"}
    [use] = JAVA.parse(f"class A {{ {code} }}", ".java").unbound()
    found = (kind for kind, module in modules.items() if JAVA.suits(Import(module, "Pattern"), use))
    assert " ".join(found) == suited
