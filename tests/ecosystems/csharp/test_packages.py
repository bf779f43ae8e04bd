"""Which NuGet package a namespace means, and what `extract` makes of a C# repository."""

import pytest
from support.catalogue import catalogue_of, library_of
from support.corpus import PlantedCorpus
from support.csharp import package, project
from support.extraction import commit, extract, modules

from alongside.model.catalogue import Status
from alongside_trainer.corpus.tables import read_corpus


@pytest.fixture
def csharp(tmp_path):
    planted = PlantedCorpus(tmp_path, "csharp")
    for name in "QuillPen", "QuillPen.Ink", "Inkwell", "Microsoft.AspNetCore.Mvc":
        planted.package(name)
    return planted


def test_only_a_namesake_that_importers_declare_is_taken(csharp):
    for repo in "abc":
        csharp.file(repo, "QuillPen", "QuillPen.Nibs", "Inkwell", "Serilog.Blotter")
        csharp.manifest(repo, "quillpen", "QuillPen.Ink", "Serilog")
    catalogue = catalogue_of(csharp)
    assert library_of(catalogue, "QuillPen").package == "QuillPen"
    for module in "QuillPen.Nibs", "Inkwell", "Serilog.Blotter":
        assert library_of(catalogue, module).package is None
    assert [catalogue.names[i] for i in catalogue.for_package("QUILLPEN.INK")] == ["QuillPen.Ink"]


def test_a_namespace_of_the_framework_has_no_package(csharp):
    for repo in "abc":
        csharp.file(repo, "Microsoft.AspNetCore.Mvc.Filters")
        csharp.manifest(repo, "Microsoft.AspNetCore.Mvc")
    library = library_of(catalogue_of(csharp), "Microsoft.AspNetCore.Mvc.Filters")
    assert (library.status, library.providers) == (Status.ACTIVE, ())


def test_extract_leaves_out_the_solutions_own_namespaces(tmp_path):
    referring = '<ProjectReference Include="..\\Core\\Core.csproj" />'
    files = {
        "Web/Web.csproj": project(package("Dapper"), referring),
        "Web/Till.cs": "global using System;\nusing Dapper;\nusing Shop.Money;\nclass Till {}\n",
        "Core/Core.csproj": project(),
        "Core/Money/Coin.cs": "namespace Shop.Money;\nrecord Coin;\n",
    }
    extract(commit(tmp_path / "shop", files), out=tmp_path / "corpus")
    assert [*modules(tmp_path / "corpus", "csharp").values()] == [[["Dapper", "System"]]]
    assert [found.libs for found in read_corpus(tmp_path / "corpus", "csharp").sets] == [["dapper"]]
