"""What every language does, without a server. `tests/lsp/test_contract.py` has the rest."""

from pathlib import Path

from support.extraction import extract
from support.projects import indexed, project_at
from support.sample import SAMPLES, every_language
from support.saved_forms import FORMS

import alongside_models
from alongside.advice.alternatives import alternatives
from alongside.advice.check import check
from alongside.advice.context import with_libraries
from alongside.advice.search import search
from alongside.advice.suggest import suggest
from alongside.ecosystems import parse_manifest
from alongside.source.source import Style
from alongside.text import apply
from alongside.workspace import Workspace
from alongside_trainer.corpus.tables import read_corpus


def modules_of(source):
    return [site.imported.module for site in source.imports()]


def wanted_import(sample):
    sites = sample.parse(sample.whole).imports()
    return next(site.imported for site in sites if site.imported.module == sample.wanted)


@every_language
def test_imports_and_words_are_read_however_the_file_is_saved(sample):
    for save in FORMS.values():
        source = sample.parse(save(sample.whole))
        assert sorted(modules_of(source)) == sorted([sample.library, sample.wanted, sample.own])
        assert all(
            s.imported.module in source.text[slice(*s.module_span)] for s in source.imports()
        )
        assert sample.word in source.words()
        assert source.usage() == sample.parse(sample.whole).usage()


@every_language
def test_the_missing_name_is_found_where_it_is_used(sample):
    for save in FORMS.values():
        source = sample.parse(save(sample.lacking))
        start = source.text.index(sample.missing)
        found = source.unbound_at(start + 1, start + 1)
        assert [(use.name, use.span.start) for use in found] == [(sample.missing, start)]


@every_language
def test_an_import_is_added_in_its_place_and_only_once(sample):
    wanted, style = [wanted_import(sample)], Style(lambda module: module == sample.own)
    for save in FORMS.values():
        text = save(sample.lacking)
        offset = text.index(sample.missing)
        result = apply(text, sample.parse(text).add_imports(wanted, offset, style))
        assert result == save(sample.whole)
        assert sample.parse(result).add_imports(wanted, offset, style) == []


@every_language
def test_a_file_typed_from_its_start_is_read_as_one_opened(sample):
    source, wanted = sample.parse(""), [wanted_import(sample)]
    for end in range(len(sample.whole) + 1):
        source.update(sample.whole[:end])
        source.cursor(end)
        source.unbound_at(end, end)
        assert all(0 <= offset <= end for offset, _ in source.add_imports(wanted, end, Style()))
    opened = sample.parse(sample.whole)
    assert (source.imports(), source.unbound()) == (opened.imports(), opened.unbound())
    assert sample.word in " ".join(list(source.scopes())[-1]).lower()


@every_language
def test_a_project_knows_its_own_code_and_its_dependencies(sample, tmp_path):
    path = sample.write(tmp_path, sample.whole)
    project = project_at(path)
    assert project.root == tmp_path
    assert project.declared == sample.normalised(sample.package)
    assert project.is_first_party(sample.own, path)
    assert sorted(indexed(project)[sample.file]) == sorted([sample.library, sample.wanted])


@every_language
def test_a_dependency_is_added_once_however_the_manifest_is_saved(sample, tmp_path):
    def added(text):
        manifest = parse_manifest(path, text)
        edits = manifest.edits(sample.wanted_package, False, "1.2.3", [manifest])
        return edits and apply(text, edits[0].insertions)

    path, text = tmp_path / sample.manifest, sample.files[sample.manifest]
    result = added(text)
    declared = {found.package for found in parse_manifest(path, result).dependencies}
    assert declared == sample.normalised(sample.package, sample.wanted_package)
    assert not added(result)
    for save in FORMS.values():
        assert added(save(text)).rstrip() == save(result).rstrip()


@every_language
def test_check_finds_the_undeclared_import_and_nothing_else(sample, tmp_path):
    path = sample.write(tmp_path, sample.whole)
    findings = check(Workspace([tmp_path]), tmp_path)
    assert [(finding.path, finding.kind) for finding in findings] == [(path, "undeclared")]
    assert sample.wanted_package in findings[0].message


@every_language
def test_the_shipped_model_suggests_searches_and_finds_alternatives(sample):
    context = with_libraries(sample.language, [sample.library])
    suggested = [found.library for found in suggest(context, 5)]
    assert len(suggested) == 5
    assert sample.library not in suggested
    alone = with_libraries(sample.language, [])
    found = {row.library: row for row in search(alone, sample.purpose, 10)}
    assert found[sample.wanted].package == sample.wanted_package
    assert found[sample.wanted].description
    others = [row.library for row in alternatives(alone, sample.wanted, 5)]
    assert sample.wanted not in others


@every_language
def test_the_model_has_a_card(sample):
    card = Path(alongside_models.__file__).parent / sample.language.name / "README.md"
    assert f"{sample.language.name}.pack" in card.read_text(encoding="utf-8")


def test_one_extraction_reads_every_language(tmp_path):
    for sample in SAMPLES:
        sample.write(tmp_path / "shop" / sample.language.name, sample.whole)
    extract(*sorted((tmp_path / "shop").glob("*/")), out=tmp_path / "corpus")
    for sample in SAMPLES:
        corpus = read_corpus(tmp_path / "corpus", sample.language.name)
        modules = [{imported.module for imported in file.usage.imports} for file in corpus.files]
        assert modules == [{sample.library, sample.wanted}]
        assert [{*found.libs} for found in corpus.sets] == [sample.normalised(sample.package)]
