"""The map's layout, on planted libraries."""

import numpy as np
import pytest
from scipy.spatial import KDTree

from alongside.model.metadata import NO_HOST
from alongside.model.vectors import unit
from alongside_trainer.metadata.map_positions import lay_out


def planted(size, kinds):
    """Libraries of a few kinds, in pairs of exact twins. Every fifth has no category."""
    random = np.random.default_rng(0)
    kind = np.arange(size) // 2 % kinds
    noise = random.normal(0, 0.4, (size, 16))[np.arange(size) // 2]
    texts = unit(random.normal(size=(kinds, 16))[kind] + noise).astype(np.float32)
    categories = np.where(np.arange(size) % 5, kind + 1, 0).astype(np.uint8)
    return kind, (texts, np.zeros((size, 4), np.float32), categories, np.full(size, NO_HOST))


def test_like_libraries_lie_together_and_none_hides_another():
    kind, given = planted(160, 4)
    places = lay_out(*given)
    distances, nearest = KDTree(places).query(places, 4)
    assert (kind[nearest] == kind[:, None]).mean() > 0.95
    assert distances[:, 1].min() > 0.03
    assert np.array_equal(places, lay_out(*given))


@pytest.mark.parametrize(("size", "kinds"), [(2, 1), (5, 3), (12, 2)])
def test_a_tiny_catalogue_fills_the_square(size, kinds):
    assert np.abs(lay_out(*planted(size, kinds)[1])).max() == pytest.approx(1)
