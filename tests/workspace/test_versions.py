import random

import pytest
from packaging.specifiers import SpecifierSet

from alongside.project.versions import VersionRange, is_before, range_of


@pytest.mark.parametrize(
    ("text", "lowest", "below"),
    [
        ("^8.5.1", (8, 5, 1), (9,)),
        ("^0.4.2", (0, 4, 2), (0, 5)),
        ("~1.2.3", (1, 2, 3), (1, 3)),
        ("~> 7.1", (7, 1), (8,)),
        ("~=3.9.0", (3, 9, 0), (3, 10)),
        (">= 3.9, != 3.10.*, < 3.13", (3, 9), (3, 13)),
        ("^18 || ^20 || >=22", (18,), None),
        ("^7.4|^8.0", (7, 4), (9,)),
        ("16.x", (16,), (17,)),
        ("1.2 - 3", (1, 2), (4,)),
        ("[6.0,8.0)", (6, 0), (8, 0)),
        ("5.0.0-beta.25", (5, 0, 0), (5, 0, 1)),
        ("5.3.1.RELEASE", (5, 3, 1), (5, 3, 2)),
        ("*", None, None),
        ("latest", None, None),
        ("github:acme/thing#v2", None, None),
        ("9" * 5000, None, None),
    ],
)
def test_a_range_is_read_in_any_package_managers_syntax(text, lowest, below):
    assert range_of(text) == (lowest, below)


def test_what_is_not_stated_is_current():
    assert VersionRange().is_at_least((99,))
    assert range_of(">=3.9").reaches((3, 13))
    assert not range_of(">=3.9").is_at_least((3, 11))
    assert not range_of("<2").is_at_least((2,))
    assert not is_before((3,), (3, 0)) and not is_before((3, 0), (3,))


def test_ranges_agree_with_the_packaging_library():
    chance = random.Random(0)

    def version():
        return tuple(chance.randrange(3) for _ in range(3))

    for _ in range(500):
        bounds = [
            chance.choice((">=", "<", "<=", "~=", "==")) + ".".join(map(str, version()))
            for _ in range(chance.randint(1, 2))
        ]
        text, tried = ",".join(bounds), version()
        assert range_of(text).allows(tried) == (".".join(map(str, tried)) in SpecifierSet(text))
