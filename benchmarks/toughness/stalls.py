"""Looks for text that stalls the server: a file of the project, with one fragment repeated.

Each such file is opened, edited and asked about everywhere, and each answer's CPU time is taken.
"""

import argparse
import re
import sys
import tempfile
import tomllib
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import NamedTuple

from editor import Editor, FaultError
from project import FILES, MANIFESTS, SOURCES, fragment, language_name, write, write_project

_PLACE = re.compile(r'alongside/([\w/]+\.py)", line (\d+)')


class Case(NamedTuple):
    """`unit` is repeated after the first `before` in the file, with each ¤ as a new number."""

    name: str
    before: str
    unit: str
    size: int
    is_cut: bool = False

    def text(self) -> tuple[str, int]:
        original, repeats = FILES[self.name], self.size // len(self.unit)
        start = original.index(self.before) + len(self.before)
        if "¤" in self.unit:
            repeats = self.size // len(self.unit.replace("¤", str(repeats)))
            units = "".join([self.unit.replace("¤", str(n)) for n in range(repeats)])
        else:
            units = self.unit * repeats
        return original[:start] + units + original[start:] * (not self.is_cut), start


def random_case(random: Random, names: list[str], sizes: list[int]) -> Case:
    text = FILES[name := random.choice(names)]
    start = random.randint(0, len(text))
    unit = fragment(random, text) or " "
    if len(unit) > 1 and unit in text and random.random() < 0.7:
        start = text.index(unit)
    if random.random() < 0.25:
        unit = re.sub(r"(?<=[a-z])\b", "¤", unit)
    unit += random.choice(("", "", "", "\n"))
    # The shortest text that leads to this place keeps the report readable.
    befores = (text[first:start] for first in range(start, -1, -1))
    before = next(each for each in befores if text.index(each) + len(each) == start)
    return Case(name, before, unit, random.choice(sizes), random.random() < 0.25)


def questions(editor: Editor, folder: Path, case: Case) -> Iterator[str]:
    """Puts each message to the server, and names it once it has been dealt with."""
    text, start = case.text()
    path = folder / case.name
    if case.name in (*SOURCES, *MANIFESTS):
        yield from _use(editor, path, text, [start, start + case.size // 2, start + case.size])
    if case.name not in SOURCES:
        _save(editor, path, text)
        try:
            for name in SOURCES:
                if case.name not in MANIFESTS or language_name(name) == language_name(case.name):
                    yield from _use(editor, folder / name, FILES[name], [])
        finally:
            _save(editor, path, FILES[case.name])


def _save(editor: Editor, path: Path, text: str) -> None:
    write(path, text)
    editor.tell("workspace/didChangeWatchedFiles", changes=[{"uri": path.as_uri(), "type": 2}])


def _use(editor: Editor, path: Path, text: str, offsets: list[int]) -> Iterator[str]:
    document = {"uri": path.as_uri()}
    item = document | {"languageId": "", "version": 1, "text": text}
    editor.tell("textDocument/didOpen", textDocument=item)
    try:
        editor.ask("alongside/feedbackList")
        yield "didOpen"
        places = [editor.position(text, offset) for offset in (*offsets, len(text))]
        for place in places:
            for method in "completion", "hover":
                editor.ask(f"textDocument/{method}", textDocument=document, position=place)
                yield method
        keyword = re.search(r"^(?:import|use|using|require) ", text, re.MULTILINE)
        selections = [editor.range(text, *keyword.span())] if keyword else []
        selections += ({"start": place, "end": place} for place in places)
        for selection in [*selections, editor.range(text, 0, len(text))]:
            found = editor.ask(
                "textDocument/codeAction",
                textDocument=document,
                range=selection,
                context={"diagnostics": []},
            )
            yield "codeAction"
            for action in {action["title"]: action for action in found[:1] + found[-1:]}.values():
                editor.ask("codeAction/resolve", **action)
                yield "codeAction/resolve"
        change = {"range": {"start": places[0], "end": places[0]}, "text": "a"}
        editor.tell(
            "textDocument/didChange",
            textDocument=document | {"version": 2},
            contentChanges=[change],
        )
        editor.ask("alongside/suggestions", **document)
        yield "didChange"
    finally:
        editor.tell("textDocument/didClose", textDocument=document)


def slowest_answer(editor: Editor, folder: Path, case: Case) -> tuple[float, str]:
    """Its CPU seconds and its method. Raises FaultError."""
    slowest, before = (0.0, ""), editor.cpu_seconds()
    for method in questions(editor, folder, case):
        spent, before = editor.cpu_seconds() - before, editor.cpu_seconds()
        slowest = max(slowest, (round(spent, 2), method))
    return slowest


def started(folder: Path, cap_seconds: float) -> Editor:
    """With every model loaded, since that is no part of a file's cost."""
    editor = Editor(folder, "utf-16", cap_seconds)
    for name in SOURCES:
        slowest_answer(editor, folder, Case(name, "", " ", 0))
    return editor


def run(cases: list[Case], most_seconds: float) -> int:
    """Prints each case that is too slow or fails, and returns their number."""
    faults, slowest = 0, 0.0
    with tempfile.TemporaryDirectory() as temporary:
        write_project(folder := Path(temporary) / "shop")
        editor = started(folder, most_seconds)
        for case in cases:
            try:
                seconds, method = slowest_answer(editor, folder, case)
                fault = f"{method} took {seconds} s" * (seconds >= most_seconds)
                slowest = max(slowest, seconds)
            except (FaultError, BrokenPipeError) as error:
                places = [":".join(place) for place in _PLACE.findall(str(error))[-3:]]
                fault = " ".join([*places, str(error).strip().splitlines()[-1][:200]])
                if not editor.process.is_running():
                    editor.close()
                    editor = started(folder, most_seconds)
            if fault:
                faults += 1
                print(f"{list(case)!a}: {fault}", flush=True)
        editor.close()
    print(f"{len(cases)} files, {faults} faults, and the slowest answer took {slowest} s")
    return faults


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--files", type=int, help="try this many random files, and not the known")
    parser.add_argument("--names", nargs="+", default=list(FILES), help="those to start from")
    parser.add_argument("--sizes", type=int, nargs="+", default=[15_000, 200_000, 990_000, 10**7])
    parser.add_argument("--seconds", type=float, default=1.0, help="the CPU time that is a stall")
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    random = Random(given.seed)
    if given.files:
        cases = [random_case(random, given.names, given.sizes) for _ in range(given.files)]
    else:
        known = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
        cases = [Case(name, *case) for name in given.names for case in known.get(name, ())]
    return int(run(cases, given.seconds) > 0)


if __name__ == "__main__":
    sys.exit(main())
