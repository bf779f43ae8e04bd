"""Take one import out of each of many real files, ask for the fix, and judge the result.

Each file gets two edits: the product's first fix for the name, and the import that was removed,
so that placement is also tried where the model has nothing to offer. Each language has a judge
(see restore_judges.py). Where an import binds no name, as a `using` or a `require`, the name is the
first that its removal gives a fix.

    python benchmarks/restore_imports.py FOLDER... [--files N] [--language L] [--show]
"""

import argparse
import random
import re
import tempfile
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import cache
from importlib import import_module
from pathlib import Path

from restore_judges import Judge, Reading

from alongside.advice.context import Context, in_file
from alongside.advice.fix import Fix, Wanted, fixes_at, insertions_for
from alongside.ecosystems import language_of
from alongside.source.imports import Import
from alongside.source.language import Language
from alongside.source.source import ImportSite, Source, Unbound
from alongside.text import Insertion, apply, line_end, line_start, next_line
from alongside.workspace import Workspace

LONGEST_FILE = 300_000
ONLY_IMPORTS = Wanted(missing_dependencies=False, related_imports=0)
FORMS = (
    lambda text: text.replace("\n", "\r\n"),
    lambda text: "\ufeff" + text,
    lambda text: text.removesuffix("\n"),
)


def without(source: Source, site: ImportSite, name: str) -> str | None:
    """The text without one imported name, or None if that takes more than a plain deletion."""
    text, (start, end) = source.text, site.statement_span
    if sum(other.statement_span == site.statement_span for other in source.imports()) == 1:
        if start != line_start(text, start) + _indent(text, start) or end != line_end(text, end):
            return None
        return text[: line_start(text, start)] + text[next_line(text, end) :]
    if not name:
        return None
    item = rf"(?<![\w$.])(?:type )?(?:[\w$.]+(?: as |: ))?{re.escape(name)}(?![\w$.])"
    shorter, count = re.subn(rf"{item},\s*|,\s*{item}(?! as )", "", text[start:end], count=1)
    return text[:start] + shorter + text[end:] if count else None


def _indent(text: str, offset: int) -> int:
    before = text[line_start(text, offset) : offset]
    return len(before) - len(before.lstrip())


def first_use(source: Source, name: str) -> Unbound | None:
    """Move the cursor over each occurrence of the name, until one is reported."""
    for word in re.finditer(re.escape(name), source.text):
        for use in source.unbound_at(word.start(), word.start()):
            if use.name == name:
                return use
    return None


def damage(before: Reading, after: Reading, name: str) -> Iterator[str]:
    if after.errors > before.errors:
        yield "new syntax error"
    elif (after.prologue, after.code, after.comments) != (
        before.prologue,
        before.code,
        before.comments,
    ):
        yield "other code changed"
    elif Counter(before.imports) - Counter(after.imports):
        yield "an import was lost"
    elif len(after.imports) != len(before.imports) + 1 or name in (after.undefined or ()):
        yield "not one new top-level import"
    elif name in after.late:
        yield "below the first use"


class Trial:
    def __init__(self, judge_of: Callable[[str], Judge], empty_folder: Path, show: bool) -> None:
        self.counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._judge_of = judge_of
        self._folder = empty_folder
        self._workspace = Workspace([empty_folder])
        self._show = show

    def run(self, path: Path, language: Language, text: str) -> None:
        self._path, self._language = path, language
        intact = self._read(text)
        if intact.errors:
            return
        source = language.parse(text, path.suffix)
        self._count("intact files")
        for use in source.unbound() if intact.undefined is not None else ():
            self._count("intact: names reported")
            if use.name not in intact.undefined:
                self._count("intact: names reported falsely", use.name)

        sites = [site for site in source.imports() if site.top_level]
        random.Random(text).shuffle(sites)
        for site in sites[:3]:
            name = language.bound_name(site.imported)
            if (reduced := without(source, site, name)) is None:
                continue
            before = self._read(reduced)
            is_needed = not name or before.undefined is None or name in before.undefined
            if before.code == intact.code and not before.errors and is_needed:
                self._restore(source, reduced, before, site.imported)
                return

    def _restore(self, intact: Source, text: str, before: Reading, removed: Import) -> None:
        self._count("files with an import removed")
        source = self._language.parse(text, self._path.suffix)
        # What a bare path binds is a guess, unless the judge has confirmed it.
        is_sure = removed.name or removed.alias or before.undefined is not None
        bound = self._language.bound_name(removed) if is_sure else ""
        name = bound or self._newly_fixable(source, intact)
        use = first_use(source, name) if name else None
        if bound and not use:
            has_star = "import *" in text and self._language.name == "python"
            self._count("name not reported" + ", after a star import" * has_star, name)
            return
        own = Fix("", (removed,), use.span.start if use else len(text.rstrip()))
        if self._judge(source, own, before, name) == intact.text:
            self._count("removed import restored byte for byte")
        if fixes := self._fixes(source, name):
            self._count("first fixes applied")
            if [*map(self._language.render, fixes[0].imports)] != [self._language.render(removed)]:
                self._count("first fixes other than the removed import", f"{fixes[0]} {removed}")
                self._judge(source, fixes[0], before, name)

    def _newly_fixable(self, source: Source, intact: Source) -> str:
        names = (use.name for use in source.unbound())
        return next((n for n in names if self._fixes(source, n) and not self._fixes(intact, n)), "")

    def _read(self, text: str) -> Reading:
        return self._judge_of(self._language.name)(text, self._path.suffix)

    def _judge(self, source: Source, fix: Fix, before: Reading, name: str) -> str:
        made = self._insertions(source, fix)
        if not made:
            self._count("edits declined", str(fix.imports))
            return source.text
        self._count("edits judged")
        result = apply(source.text, made)
        faults = list(damage(before, self._read(result), name))
        again = self._language.parse(result, self._path.suffix)
        if self._fixes(again, name) or self._insertions(again, fix):
            faults.append("offered again")
        for form in FORMS if "\n" in source.text else ():  # One line has no ending to follow.
            other = self._language.parse(form(source.text), self._path.suffix)
            moved = fix._replace(offset=len(form(source.text[: fix.offset] + ".")) - 1)
            fixed = apply(other.text, self._insertions(other, moved))
            if fixed.rstrip("\n") != form(result).rstrip("\n"):
                faults.append("differs as saved")
        for fault in faults:
            self._count(f"FAULT: {fault}", f"{fix.imports} {made}")
        return result

    def _fixes(self, source: Source, name: str) -> list[Fix]:
        use = first_use(source, name) if name else None
        return fixes_at(self._context(source), source, *use.span, ONLY_IMPORTS) if use else []

    def _insertions(self, source: Source, fix: Fix) -> list[Insertion]:
        return insertions_for(self._context(source), source, fix)

    def _context(self, source: Source) -> Context:
        path = self._folder / f"file{self._path.suffix}"
        return in_file(
            self._language, self._workspace.project_of(path, self._language), path, source
        )

    def _count(self, what: str, detail: str = "") -> None:
        self.counts[self._language.name][what] += 1
        if detail and self._show:
            print(f"{what}: {self._path}: {detail}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--files", type=int, help="try at most this many from each folder")
    parser.add_argument("--language", help="leave out the files of other languages")
    parser.add_argument("--show", action="store_true", help="list each fault and miss")
    arguments = parser.parse_args()
    with ExitStack() as judges, tempfile.TemporaryDirectory() as empty:

        @cache
        def judge_of(language: str) -> Judge:
            return judges.enter_context(import_module(f"restore_judge_{language}").judge())

        trial = Trial(judge_of, Path(empty), arguments.show)
        seen = set()
        for folder in arguments.folders:
            paths = [
                path
                for path in sorted(folder.rglob("*"))
                if (found := language_of(path)) and arguments.language in (None, found.name)
            ]
            random.Random(0).shuffle(paths)
            for path in paths[: arguments.files]:
                if (
                    path.suffix == ".ipynb"
                    or not path.is_file()
                    or path.stat().st_size > LONGEST_FILE
                ):
                    continue
                text = path.read_text(encoding="utf-8-sig", errors="replace")
                if hash(text) not in seen:
                    seen.add(hash(text))
                    trial.run(path, language_of(path), text)
    for language, counts in trial.counts.items():
        print(language)
        for what, count in counts.items():
            print(f"  {count:7,}  {what}")
        print(f"  {sum(n for what, n in counts.items() if what.startswith('FAULT')):7,}  faults")


if __name__ == "__main__":
    main()
