"""Types the imports of real files into a real server, with Enter taking the first row.

    python -m benchmarks.typing_replay PROJECT... [--files N] [--every-key]

The list is asked for wherever Enter may come and one key earlier, or else after every key.
The status is 1 if any line would have been changed. docs/measurements/typing.md has the method.
"""

import argparse
import random
import re
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from benchmarks.speed.client import Client, Json

from alongside.ecosystems import language_of
from alongside.model.store import load_model
from alongside.source.source import ImportSite

SERVER = [sys.executable, "-m", "alongside", "serve"]
TOP_ROWS = 5
LETTERS = range(4)
_LONGEST_FILE = 60_000
_MOST_IMPORT_LINES = 25
_CLOSERS = {'"': '"', "'": "'", "(": ")"}
_NAME = re.compile(r"[\w@/.:\\-]*")


class Sample(NamedTuple):
    path: Path
    language: str
    text: str
    sites: list[ImportSite]


class Typist(Client):
    """Types into the file that was opened last, and remembers the list after each key."""

    def write(self, text: str) -> None:
        self._counter += 1
        document = self._document | {"version": self._counter}
        params = {"textDocument": document, "contentChanges": [{"text": text}]}
        self._send(method="textDocument/didChange", params=params)

    def close(self) -> None:
        self._send(method="textDocument/didClose", params={"textDocument": self._document})

    def rows_at(self, before: str, after: str) -> list[Json]:
        self.write(before + after)
        column = len(before.rpartition("\n")[2].encode("utf-16-le")) // 2
        return self.complete(before.count("\n"), column)


def samples_in(project: Path, count: int) -> list[Sample]:
    """Return up to `count` files that have imports, the same ones at each run."""
    paths = sorted(p for p in project.rglob("*") if language_of(p) and p.suffix != ".ipynb")
    random.Random(0).shuffle(paths)
    found = []
    for path in paths:
        if len(found) < count and path.is_file() and path.stat().st_size < _LONGEST_FILE:
            language = language_of(path)
            text = path.read_text(encoding="utf-8", errors="replace")
            if sites := list(language.parse(text, path.suffix).imports()):
                found.append(Sample(path, language.name, text, sites))
    return found


def import_lines(sample: Sample) -> list[tuple[int, int]]:
    """Return where each line of an import statement starts and ends."""
    text, spans = sample.text, {site.statement_span for site in sample.sites}
    lines = (line.span() for line in re.finditer(r".*\S", text))
    inside = [(a, b) for a, b in lines if any(a < end and start < b for start, end in spans)]
    return inside[:_MOST_IMPORT_LINES]


def stops(text: str, start: int, end: int) -> Iterator[tuple[int, str]]:
    """Yield the places in a line where Enter may come, each with what the editor has closed.

    They are the line's end and the end of a name that only a quote, `)` or `;` follows.
    """
    line = text[start:end]
    name_end = len(line.rstrip("\"');"))
    yield end, ""
    if name_end < len(line):
        yield start + name_end, line[name_end:].rstrip(";")


def written_by(row: Json) -> str:
    return row.get("textEditText", row["label"])


def replay(typist: Typist, sample: Sample, counts: Counter, every_key: bool) -> None:
    """Count and print the lines that Enter would change, now or on the previous key's list."""
    text = sample.text
    for start, end in import_lines(sample):
        counts["lines"] += 1
        line, found = text[start:end].strip(), {}
        for offset in range(start + 1, end if every_key else 0):
            typist.rows_at(text[:offset], "")
            counts["keys"] += 1
        for offset, closed in stops(text, start, end):
            # A new file has nothing below the cursor, and an edited one has its code.
            for after in dict.fromkeys((closed, closed + text[end:])):
                earlier = typist.rows_at(text[: offset - 1], after)
                rows = typist.rows_at(text[:offset], after)
                counts["keys"] += 2
                if rows:
                    found["changed"] = written_by(rows[0])
                if earlier and after == closed and _NAME.fullmatch(text[offset - 1]):
                    name = _NAME.match(text[start:offset][::-1])[0][::-1]
                    is_same = re.search(
                        rf"(?<![\w/-]){re.escape(name)}(?![\w-])", written_by(earlier[0])
                    )
                    kind = "quick, same name" if is_same else "quick, other name"
                    found[kind] = written_by(earlier[0])
        for kind, written in found.items():
            counts[kind] += 1
            print(kind, sample.path, line, written, sep="\t")


def rank(typist: Typist, sample: Sample, counts: Counter) -> None:
    """Count how often a library's first import in the file is in the top rows, by letters typed."""
    catalogue, text, seen = load_model(sample.language).catalogue, sample.text, set()
    for site in sample.sites:
        library = None if site.relative else catalogue.find(*site.imported[:2])
        if library is None or library in seen or not catalogue.advisable[library]:
            continue
        seen.add(library)
        name, start = catalogue.names[library], site.module_span.start
        if len(name) > LETTERS[-1] and text.startswith(name[: LETTERS[-1]], start):
            counts["libraries"] += 1
            closed = _CLOSERS.get(text[start - 1], "")
            for letters in LETTERS:
                rows = typist.rows_at(text[: start + letters], closed)[:TOP_ROWS]
                counts[f"top after {letters}"] += any(row["label"] == name for row in rows)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("projects", nargs="+", type=Path)
    parser.add_argument("--files", type=int, default=150, help="the most from one project")
    parser.add_argument("--every-key", action="store_true", help="ask in mid-line too")
    options = parser.parse_args()
    totals = defaultdict(Counter)
    for project in map(Path.resolve, options.projects):
        with Typist(SERVER, project) as typist:
            for sample in samples_in(project, options.files):
                typist.open(sample.path, sample.language)
                while not typist.is_indexed():
                    time.sleep(0.2)
                counts = totals[sample.language]
                counts["files"] += 1
                replay(typist, sample, counts, options.every_key)
                rank(typist, sample, counts)
                typist.close()
    for language, counts in sorted(totals.items()):
        print(language, *(f"{name}: {n}" for name, n in sorted(counts.items())), sep="\t")
    return int(any(counts["changed"] for counts in totals.values()))


if __name__ == "__main__":
    sys.exit(main())
