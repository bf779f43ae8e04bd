"""What a project can use without declaring it: NuGet passes on the dependencies of dependencies."""

import re
from collections.abc import Iterable
from functools import lru_cache

from alongside.ecosystems.csharp.data import DATA
from alongside.ecosystems.csharp.manifests.msbuild import CsProject, MsBuildFile
from alongside.ecosystems.csharp.manifests.nuget import matches
from alongside.project.transitive import transitive_table

ON = ("true", "enable")

_RESTORED = re.compile(r"[\\/]([\w.-]++)[\\/]++(\d[\w.+-]*+)[\\/]++[\w.+-]+\.nupkg\.sha512")
# These parts of a name do not tell one library from another.
_GENERIC_WORDS = {
    "amazon",
    "aspnetcore",
    "aws",
    "azure",
    "data",
    "extensions",
    "google",
    "microsoft",
    "system",
}
_BASE_OF_A_FAMILY = (".abstractions", ".api", ".common", ".contracts", ".core")


def restored(cache_text: str) -> dict[str, str]:
    """The version of every package that the last restore gave the project."""
    return dict(_RESTORED.findall(cache_text))


def features(files: Iterable[MsBuildFile]) -> set[str]:
    """SDKs, shared frameworks, assemblies and switches such as `UseMaui`, named as packages are."""
    found: set[str] = set()
    for file in files:
        references = (*file.items("FrameworkReference"), *file.items("Reference"))
        found.update(item.attribute("Include").partition(",")[0].lower() for item in references)
        found.update(name for name, value in file.properties.items() if value.lower() in ON)
        found.update(file.sdks if isinstance(file, CsProject) else ())
    return found


def implicit_usings(available: frozenset[str]) -> set[str]:
    table = DATA.groups("implicit_usings.txt")
    return {name for heading in table if _has(available, heading) for name in table[heading]}


@lru_cache(maxsize=1024)
def is_in_framework(package: str, available: frozenset[str]) -> bool:
    return package in available or transitive_table(DATA).provides(available, package)


@lru_cache(maxsize=1024)
def may_come_with(package: str, available: frozenset[str]) -> bool:
    """A guess for a project that was never restored. It errs towards yes, which keeps silent."""
    maker = next((word for word in package.split(".") if word not in _GENERIC_WORDS), package)
    related = {other for other in available if maker in re.split(r"[.-]", other)}
    if not package.endswith(_BASE_OF_A_FAMILY):
        related = {other for other in related if _is_built_on(other, package, maker)}
    return bool(related) or transitive_table(DATA, "likely").provides(available, package)


def _is_built_on(other: str, package: str, maker: str) -> bool:
    """Return whether the name `other` shows that it depends on `package`.

    `Serilog.Sinks.File` is on `Serilog`, and `MassTransit.RabbitMQ` on `RabbitMQ.Client`.
    """
    is_sibling = other.partition(maker)[0] == package.partition(maker)[0]
    return other.startswith(f"{package}.") or not is_sibling


def _has(available: frozenset[str], patterns: str) -> bool:
    return any(matches(name, patterns.split()) for name in available)
