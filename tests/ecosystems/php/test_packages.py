"""Which Composer package a namespace means."""

import pytest
from support.catalogue import catalogue_of, library_of
from support.corpus import PlantedCorpus


@pytest.fixture
def php(tmp_path):
    planted = PlantedCorpus(tmp_path, "php")
    planted.fact("imports", "Unused\\Thing", "unused/thing", "planted")
    return planted


def test_a_makers_other_package_is_not_taken_for_the_one_imported(php):
    for repo in "abc":
        php.file(repo, ("Quill\\Ink", "Pot", ""), ("Quill\\Nib", "Tip", ""))
        php.manifest(repo, "quill/laravel-ink", "quill/paper")
    catalogue = catalogue_of(php)
    assert library_of(catalogue, "Quill\\Ink").package == "quill/laravel-ink"
    assert library_of(catalogue, "Quill\\Nib").providers == ()


def test_each_bundle_is_a_library(php):
    php.fact("imports", "Quill\\Bundle\\InkBundle", "quill/ink-bundle", "planted")
    for repo in "ab":
        php.file(repo, ("Quill\\Bundle\\InkBundle\\Form", "Pot", ""))
        php.manifest(repo, "quill/ink-bundle")
    catalogue = catalogue_of(php)
    assert library_of(catalogue, "Quill\\Bundle\\InkBundle\\Form").package == "quill/ink-bundle"
    assert catalogue.find("Quill\\Bundle\\NibBundle") is None


def test_the_reviewed_namespace_stands_for_its_package_and_is_spelled(php):
    for repo in "ab":
        php.file(repo, ("Aws\\S3", "S3Client", ""))
        php.manifest(repo, "aws/aws-sdk-php", "dompdf/dompdf")
    catalogue = catalogue_of(php)
    assert [catalogue.names[i] for i in catalogue.for_package("aws/aws-sdk-php")] == [
        "Aws",
        "Aws\\S3",
    ]
    assert [found.statement.module for found in catalogue.statements("Dompdf")] == ["Dompdf"]
