"""Reading a C# file, and adding a `using` to it."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.sources import OWN_MODULES, check_added, parse, saved

from alongside.source.imports import Import
from alongside.text import apply


def test_every_kind_of_using_is_read():
    snippet = (
        "global using Serilog;\nglobal  using static System.Math;\n"
        "using global::Dapper ; using Json = Newtonsoft . Json.JsonConvert;\n"
        "using Names = System.Collections.Generic.List<string>;\n"
        "namespace Shop\n{\n    using /* retries */ Polly;\n}\n"
    )
    for source, _ in saved(snippet, ".cs"):
        assert [site.imported for site in source.imports()] == [
            Import("Serilog"),
            Import("System.Math", "*"),
            Import("Dapper"),
            Import("Newtonsoft.Json.JsonConvert", "", "Json"),
            Import("System.Collections.Generic.List", "", "Names"),
            Import("Polly"),
        ]


@pytest.mark.parametrize(
    "code",
    [
        "// using Dapper;",
        "/*\nusing Dapper;\n*/",
        'var a = "using Dapper;";',
        'var a = @"c:\\"" \nusing Dapper;\n";',
        'var a = """\n"" using Dapper;\n""";',
        'var a = $"{(b ? "using Dapper;" : "")}";',
        "var a = '\"'; // \"; using Dapper;",
        "#region using Dapper;",
        "using var a = b; using (c) { } using Stream d = e;",
    ],
)
def test_what_only_looks_like_a_using_is_none(code):
    for source, _ in saved(f"{code}\nusing Polly;\n", ".cs"):
        assert [site.imported.module for site in source.imports()] == ["Polly"]


PLACES = {
    "an empty file": "«using Dapper;\n»",
    "outside a conditional": (
        "#define TRACE\n«\nusing Dapper;\n\n»#if TRACE\nusing System.Diagnostics;\n#endif\n"
        "namespace Shop;\nclass Till {}\n"
    ),
    "after a conditional define": "#if A\n#define B\n#endif\n\n«using Dapper;\n\n»class A {}\n",
    "below the global ones": "global using Xunit;\n\n«using Dapper;\n\n»class A {}\n",
    "beside the unconditional ones": (
        "using Azure;\n«using Dapper;\n»#if DEBUG\nusing Bogus;\n#endif\nclass A {}\n"
    ),
    "inside a conditional around everything": (
        "#if EDITOR\nusing Azure;\n«using Dapper;\n»class A {}\n#endif\n"
    ),
    "outside one with an else": (
        "«using Dapper;\n\n»#if A\nusing Azure;\nclass A {}\n#else\nclass A {}\n#endif\n"
    ),
    "below an extern alias": "extern alias Old;\n\n«using Dapper;\n\n»class A {}\n",
    "below a script's header": "#!/bin/dotnet\n#:package Dapper@2\n\n«using Dapper;\n\n»Run();\n",
    "with System first": "using System;\nusing Azure;\n«using Dapper;\n»using Moq;\nclass A {}\n",
    "in plain order": "// Licence.\n«using Dapper;\n»using Moq;\nusing System;\n",
    "last if unsorted": "using Moq;\nusing Azure; // Blobs.\n«using Dapper;\n»class A {}\n",
    "before static ones and aliases": "«using Dapper;\n»using static A.B;\nusing C = A.D;\n",
    "inside the namespace": "namespace A\n{\n\tusing Azure;\n«\tusing Dapper;\n»\tclass B {}\n}\n",
    "not where it would mean another": (
        "«using Dapper;\n\n»namespace A.Dapper\n{\n\tusing Azure;\n\tclass B {}\n}\n"
    ),
    "not in one of two namespaces": (
        "«using Dapper;\n\n»namespace A {\n  using Azure;\n}\nnamespace B { class C {} }\n"
    ),
    "below a notice": "// Copyright Shop.\n«\nusing Dapper;\n\n»class A {}\n",
    "above a class's comments": "«using Dapper;\n\n»// A till.\n/// <summary/>\n\nclass A {}\n",
    "after a comment that runs on": "using Azure; /* a\nb */\n«using Dapper;\n»class A {}\n",
    "among global ones alone": "global using Azure;\n«global using Dapper;\n»global using Moq;\n",
    "on a blank first line": "«using Dapper;\n»\nRun();\n",
    "not twice": "#if A\nusing Dapper;\n#endif\nclass A {}\n",
    "not in an open comment": "/* Copyright\n",
}


@pytest.mark.parametrize("snippet", PLACES.values(), ids=PLACES)
def test_where_a_using_goes(snippet):
    check_added(snippet, "using Dapper;", ".cs")


@pytest.mark.parametrize(
    ("snippet", "completed"),
    [
        ("using $0\nclass A {}\n", "using Dapper;\n"),
        ("using System;\nglobal using Da$0\nusing Moq;\n", "global using Dapper;\n"),
        ("using Da$0pp;\n", "using Dapper;\n"),
        ("using static Da$0\n", None),
        ("using D = Da$0\n", "using D = Dapper;\n"),
        ("namespace A\n{\n    using D$0 // Rows.\n}\n", "using Dapper; // Rows."),
        ("using var$0\n", None),
        ("using Stream s$0\n", None),
        ("// using $0\n", None),
        ("using // $0\n", None),
        ("class A {\n  void F() {\n    using $0\n  }\n}\n", None),
    ],
)
def test_the_cursor(snippet, completed):
    for source, offset in saved(snippet, ".cs"):
        cursor = source.cursor(offset)
        assert (cursor is None) == (completed is None)
        if cursor:
            text = source.completion_text(cursor, Import("Dapper"))
            result = source.text[: cursor.span.start] + text + source.text[cursor.span.end :]
            assert completed in result.replace("\r", "\n") + "\n"


@pytest.mark.parametrize(
    ("code", "names"),
    [
        ("JObject a = new Regex(); JsonConvert.Go();", "JObject Regex JsonConvert"),
        (
            "class A : DbContext, IDisposable { Guid? B; Uri[] C; }",
            "DbContext IDisposable Guid Uri",
        ),
        (
            "Task<List<JToken>> F(object a) => (Stream)a ?? typeof(Type);",
            "Task List JToken Stream Type",
        ),
        ("[Fact, Trait(1)]\nvoid F([FromBody] int a) { }", "Fact Trait FromBody"),
        ("rows.Where(a).ToListAsync(); rows.Select = 1;", "Where ToListAsync"),
        ("using System.Collections;\nIEnumerable<int> a; IEnumerator b;", "IEnumerable"),
        ("public Version Version { get; }", "Version"),
        ("string Path { get; } int F() => Path.Length;", ""),
        ("class Regex { } class A { Regex b = new Regex(); }", ""),
        ("using Regex = A.B;\nRegex a;", ""),
        ("using System.Text.RegularExpressions;\nRegex a;", ""),
        ("namespace Serilog.Sinks;\nLoggerConfiguration a;", ""),
        ("System.Text.StringBuilder a = new() { Path = File(1) };", ""),
        ("enum A { String, Double }\nvar b = new B(Type: [Test], Path);", ""),
        ('// Regex a;\nvar b = "Regex.Escape()";', ""),
    ],
)
def test_unbound_names(code, names):
    for source, _ in saved(code + "\n", ".cs"):
        assert [use.name for use in source.unbound()] == names.split()


def test_scopes_hold_their_identifiers():
    source = parse("class Größe { int Sum(int a) { return a; } }", ".cs")
    assert ["Sum", "a", "a"] in source.scopes()
    assert list(source.scopes())[-1] == ["Größe", "Sum", "a", "a"]


_PIECES = [
    *("\n", "\r\n", "\r", " ", '"', '"""', '@"', '$"', "'", "\\", "{", "}", "/*", "*/", "//", "a"),
    *("#if A\n", "#endif\n", "#define A\n", "using Moq;", "global using B;", "using ", "Regex a;"),
    *("namespace A;", "namespace A {", "class B {}", "[Fact]"),
]
_TEXTS = st.lists(st.sampled_from(_PIECES), max_size=10).map("".join)


@settings(derandomize=True, deadline=None, max_examples=400)
@given(_TEXTS, _TEXTS, _TEXTS, _TEXTS)
def test_an_edit_is_read_as_a_fresh_file_is(before, old, new, after):
    earlier, text = before + old + after, before + new + after
    source, fresh = parse(earlier, ".cs"), parse(text, ".cs")
    source.unbound(), source.imports()
    source.update(text)
    assert (source.imports(), source.unbound()) == (fresh.imports(), fresh.unbound())


@settings(derandomize=True, deadline=None, max_examples=400)
@given(_TEXTS)
def test_any_text_gains_the_using_and_loses_none(text):
    source, wanted = parse(text, ".cs"), Import("Dapper")
    if made := source.add_imports([wanted], len(text), OWN_MODULES):
        found = [site.imported for site in parse(apply(text, made), ".cs").imports()]
        assert sorted(found) == sorted([wanted, *(site.imported for site in source.imports())])
