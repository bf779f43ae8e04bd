"""Splits a dotted name into its package, its class and its member."""

from alongside.source.imports import Import

DOMAINS = "org", "com", "io", "net", "dev"


def package_of(module: str) -> str:
    """Return the name without the classes at its end, which begin with a capital."""
    parts = module.split(".")
    first = 2 if parts[0] in DOMAINS else 1  # `org.HdrHistogram` is a package.
    classes = (n for n in range(first, len(parts)) if parts[n][:1].isupper())
    return ".".join(parts[: next(classes, len(parts))])


def is_static(imported: Import) -> bool:
    """A static member that is spelled like a class is marked by having its name as its alias."""
    module, name, alias = imported
    return bool(alias) or (package_of(module) != module and not is_type_name(name))


def is_type_name(name: str) -> bool:
    """Return whether the name is spelled as a class is, and not as a constant or a method."""
    return name[:1].isupper() and not name.isupper()
