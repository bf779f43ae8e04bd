"""Shell patterns for package names, as the ecosystems' tables write them."""

from fnmatch import fnmatchcase


def matches(name: str, patterns: str) -> bool:
    """Whether `name` matches one of the space-separated `patterns`."""
    return any(fnmatchcase(name, pattern) for pattern in patterns.split())
