import pytest

from alongside.advice.check import check


@pytest.fixture
def found(shop):
    """Checks a repository of the given files, and returns each finding's kind and package."""

    def find(files, path="."):
        root, workspace = shop(files)
        return [f"{each.kind} {each.package}" for each in check(workspace, root / path)]

    return find
