import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from alongside.languages import LANGUAGES
from alongside.model.pack import Pack, PackError, pack_bytes
from alongside.model.sparse import Rows, ids
from alongside.model.store import load_model, shipped_pack

quickly = settings(derandomize=True, max_examples=60, deadline=None)
KINDS = st.sampled_from([np.int8, np.uint16, np.float16, np.float32, np.int64, np.bool_])


@quickly
@given(arrays(KINDS, array_shapes(min_side=0)), st.text(), st.booleans())
def test_sections_come_back_as_they_went_in(array, text, transposed):
    array = array.T if transposed else array
    pack = Pack(pack_bytes({}, {"text": text, "array": array}), "pack")
    assert pack.json("text") == text
    np.testing.assert_array_equal(pack.array("array"), array, strict=True)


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
    assert sum(shipped_pack(language.name).stat().st_size for language in LANGUAGES) < 40e6
    for language in LANGUAGES:
        catalogue = load_model(language.name).catalogue
        packages = (catalogue.library(library).package for library in range(len(catalogue)))
        assert sum(bool(p and catalogue.packages.exists(p)) for p in packages) >= 10_000
        assert shipped_pack(language.name).with_suffix(".md").exists()
