from pathlib import PurePath

import pytest

from alongside.ecosystems import is_manifest


@pytest.mark.parametrize(
    "name", ["Gemfile", "gemfile", "Gemfile.next", "Gemfile.rails7", "gems.rb"]
)
def test_a_gemfile_may_have_a_variant_name(name):
    assert is_manifest(PurePath("shop", name))


@pytest.mark.parametrize("name", ["gemfile.py", "gemfile.rb", "Gemfile.md", "Gemfile.lock"])
def test_a_file_about_gemfiles_is_none(name):
    assert not is_manifest(PurePath("shop", name))
