import hashlib
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

import alongside_models
from alongside.ecosystems import LANGUAGES
from alongside.model.pack import FORMAT_VERSION, Pack, PackError, map_pack, pack_bytes, read_pack
from alongside.model.sparse import Rows, ids
from alongside.model.store import load_model, shipped_pack
from alongside.model.validation import read_checked_pack

quickly = settings(derandomize=True, max_examples=60, deadline=None)
KINDS = st.sampled_from([np.int8, np.uint16, np.float16, np.float32, np.int64, np.bool_])


@quickly
@given(arrays(KINDS, array_shapes(min_side=0)), st.text(), st.booleans())
def test_sections_come_back_as_they_went_in(array, text, transposed):
    array = array.T if transposed else array
    pack = Pack(pack_bytes({}, {"text": text, "array": array}), "pack")
    assert pack.json("text") == text
    np.testing.assert_array_equal(pack.array("array"), array, strict=True)


@quickly
@given(st.lists(st.text("abcé/", min_size=1, max_size=70), min_size=1, unique=True))
def test_a_mapped_packs_arrays_are_never_copied(tmp_path_factory, names):
    path = tmp_path_factory.mktemp("packs") / "a.pack"
    path.write_bytes(pack_bytes({}, {name: np.arange(len(name)) for name in names}))
    pack = map_pack(path)
    for name in names:
        assert pack.array(name).tolist() == [*range(len(name))]
        assert not pack.array(name).flags.writeable
    assert pack.content == path.read_bytes()


def test_a_shipped_pack_that_is_cut_short_is_refused(tmp_path):
    content = pack_bytes({}, {"array": np.arange(5)})
    for length in range(0, len(content) - 64, 7):
        (path := tmp_path / f"{length}.pack").write_bytes(content[:length])
        with pytest.raises(PackError):
            map_pack(path)


@pytest.mark.parametrize("name", ["words", *(language.name for language in LANGUAGES)])
def test_shipped_packs_match_their_checksums(name):
    [path] = Path(alongside_models.__file__).parent.glob(f"**/{name}.pack")
    assert read_pack(path).header == map_pack(path).header


def test_a_damaged_archive_is_refused_though_its_checksum_is_right():
    body = pack_bytes({}, {})[:-64]
    for place in range(len(body)):
        changed = body[:place] + bytes([body[place] ^ 0xC1]) + body[place + 1 :]
        with suppress(PackError):  # Some bytes, such as those of a date, do not matter.
            pack = Pack(changed + hashlib.sha256(changed).hexdigest().encode(), "pack")
            assert pack.header == {"format": FORMAT_VERSION}


@pytest.mark.parametrize("name", [language.name for language in LANGUAGES])
def test_shipped_packs_can_be_imported(name):
    assert read_checked_pack(shipped_pack(name)).header["language"] == name


def test_any_changed_or_missing_byte_is_refused():
    content = pack_bytes({}, {"array": np.arange(5)})
    for place in range(len(content)):
        changed = content[:place] + bytes([content[place] ^ 1]) + content[place + 1 :]
        for damaged in changed, content[:place]:
            with pytest.raises(PackError):
                Pack(damaged, "pack")


@quickly
@given(st.lists(st.lists(st.integers(0, 9)), min_size=1), st.data())
def test_rows_gather_as_lists_do(lists, data):
    wanted = data.draw(st.lists(st.integers(0, len(lists) - 1)))
    places, columns, _ = Rows.of(lists).gather(ids(wanted))
    expected = [(place, column) for place, row in enumerate(wanted) for column in lists[row]]
    assert list(zip(places, columns, strict=True)) == expected


def test_shipped_packs_are_small_and_know_enough_packages():
    assert sum(shipped_pack(language.name).stat().st_size for language in LANGUAGES) < 60e6
    for language in LANGUAGES:
        catalogue = load_model(language.name).catalogue
        packages = (catalogue.library(library).package for library in range(len(catalogue)))
        least = {"python": 10_000, "javascript": 10_000, "java": 4000}.get(language.name, 900)
        assert sum(bool(p and catalogue.packages.exists(p)) for p in packages) >= least
        assert shipped_pack(language.name).with_name("README.md").exists()
