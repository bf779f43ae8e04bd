"""The namespaces of the code that a build generates from a repository's `.proto` files."""

import re
from itertools import islice
from pathlib import Path

from alongside.project.repository import Repository

_MOST_FILES = 500  # docs/limits.md states this limit.
_NAME = re.compile(
    r"""^[ \t\ufeff]*+(?:package\s++"""
    r"""|option\s++(?:csharp_namespace|java_package|php_namespace|ruby_package)\s*+=\s*+["'])"""
    r"""([\w.:\\]++)""",
    re.MULTILINE,
)
# Projects keep copies of these to import them, and take the generated code from a library.
_COPIED = re.compile(r"^\s*+package\s++(?:google|grpc|opentelemetry|validate|buf)\b", re.MULTILINE)


def is_generated(repository: Repository | None, namespace: str) -> bool:
    """Return whether a `.proto` file has the namespace, in any language's spelling of it."""
    return repository is not None and _folded(namespace) in repository.derived(_namespaces)


def _namespaces(repository: Repository) -> set[str]:
    files = islice(repository.files((".proto",)), _MOST_FILES)
    texts = (repository.fs.text(Path(file)).replace("\r", "\n") for file in files)
    return {_folded(n) for text in texts if not _COPIED.search(text) for n in _NAME.findall(text)}


def _folded(namespace: str) -> str:
    """Return what `acme.order_api`, `Acme.OrderApi` and `Acme::OrderApi` have in common."""
    return re.sub(r"[:\\]++", ".", namespace).replace("_", "").lower()
