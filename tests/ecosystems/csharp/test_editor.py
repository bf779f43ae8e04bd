"""C# projects through the real server."""

import re

import pytest
from support.csharp import CENTRAL, PLAIN, package, project
from support.editor import usual_forms

one_client = pytest.mark.parametrize("editor", ["utf-16"], indirect=True)


@usual_forms
def test_a_using_stays_out_of_a_conditional(editor, tmp_path, saved):
    conditional = "#if TRACE\nusing System.Diagnostics;\n#endif\nnamespace Shop;\n"
    head, body = "#define TRACE\nglobal using Moq;\n", "class Till { JObj$0ect a; }\n"
    buffer = editor.open(tmp_path / "Till.cs", saved(head + conditional + body), "csharp")
    editor.choose(buffer, "Import JObject from Newtonsoft.Json.Linq")
    added = "\nusing Newtonsoft.Json.Linq;\n\n"
    assert buffer.text == saved(head + added + conditional + body.replace("$0", ""))


def test_a_completion_carries_its_whole_edit(editor, tmp_path):
    code = 'class A { string B = JsonConvert.SerializeObject("🚀"); }\n'
    buffer = editor.open(tmp_path / "Till.cs", f"using $0\n{code}", "csharp")
    assert editor.labels(buffer)[0] == "Newtonsoft.Json"
    editor.accept(buffer, "Newtonsoft.Json")
    assert buffer.text == f"using Newtonsoft.Json;\n{code}"


@one_client
def test_completion_goes_on_to_a_namespace_that_is_not_open_yet(editor, write, tmp_path):
    write("Shop.csproj", project('<Using Include="NLog" />'))
    buffer = editor.open(tmp_path / "A.cs", "using Newtonsoft.Json;\nusing N$0\n", "csharp")
    assert "NLog" not in editor.labels(buffer)
    editor.accept(buffer, "Newtonsoft.Json")
    assert buffer.text.endswith("using Newtonsoft.Json.Linq;\n")


@usual_forms
def test_central_package_management(editor, write, tmp_path, saved):
    write(".git/HEAD", "")
    write("Directory.Packages.props", saved(CENTRAL))
    write("src/Shop/Shop.csproj", saved('<?xml version="1.0"?>\n' + PLAIN))
    buffer = editor.open(tmp_path / "src/Shop/Till.cs", "using Dap$0per;\n", "csharp")
    shop, central = editor.choose(buffer, "Add Dapper to Shop.csproj")
    assert '<PackageReference Include="Dapper" />' in shop.text
    assert re.search(r'<PackageVersion Include="Dapper" Version="\d[\d.]+" />', central.text)
    assert not [title for title in editor.titles(buffer) if title.startswith("Add ")]


@one_client
def test_packages_keep_their_letter_case_in_a_project_file(editor, tmp_path):
    text = project(package("WindowsAzure.Storage"), package("Newtonsoft.Jsno"), package("csvh$0"))
    buffer = editor.open(tmp_path / "Shop.csproj", text, "xml")
    editor.accept(buffer, "CsvHelper")
    assert package("CsvHelper") in buffer.text
    assert [found.message for found in editor.diagnostics(buffer)] == [
        "WindowsAzure.Storage is retired. Its successor is Azure.Storage.Blobs.",
        "newtonsoft.jsno is not a known package. Did you mean Newtonsoft.Json?",
    ]
