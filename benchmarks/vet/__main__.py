"""Counts the verdicts on adopted packages, and on the names in invented.txt.

python -m benchmarks.vet CORPUS LANGUAGE... [--split NAME] [--sample N] [--show VERDICT,...]
"""

import random
from argparse import ArgumentParser
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from alongside.advice.context import with_libraries
from alongside.advice.vet import Vetting, vet
from alongside.ecosystems import LANGUAGES
from alongside.source.language import Language
from alongside.verdicts import Verdict
from alongside_trainer.corpus.tables import read_history

Adoption = tuple[str, frozenset[str]]
"""A package, and what its project declared before that month."""


def adoptions(history: Path, split: str) -> Iterator[Adoption]:
    declared: dict[tuple[str, str], frozenset[str]] = defaultdict(frozenset)
    for change in (each for each in read_history(history) if each.split == split):
        before, added = declared[change.repo, change.project], [*change.added, *change.added_dev]
        if before:
            yield from ((package, before) for package in added if package not in before)
        declared[change.repo, change.project] = (before - {*change.removed}) | {*added}


def vetted(language: Language, adoption: Adoption) -> Vetting:
    package, declared = adoption
    context = with_libraries(language, ())
    inputs = context.inputs._replace(declared=declared)
    return vet(context._replace(inputs=inputs), [package])[0]


def report(title: str, found: list[Vetting], shown: str) -> None:
    counts = Counter(each.verdict for each in found)
    shares = (f"{v} {counts[v]} ({counts[v] / len(found):.1%})" for v in Verdict if counts[v])
    print(f"{title}, {len(found)}: {', '.join(shares)}")
    for each in found:
        if each.verdict in shown.split(","):
            print(f"    {each.verdict}: {each.reason}")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="a folder with a corpus for each language")
    parser.add_argument("languages", nargs="+")
    parser.add_argument("--split", default="valid")
    parser.add_argument("--sample", type=int, default=500)
    parser.add_argument("--show", default="", help="print the reasons for these verdicts")
    arguments = parser.parse_args()
    lines = Path(__file__).with_name("invented.txt").read_text().splitlines()
    for language in (each for each in LANGUAGES if each.name in arguments.languages):
        history = arguments.corpus / language.name / "history.parquet"
        every = [*adoptions(history, arguments.split)]
        sample = random.Random(0).sample(every, min(arguments.sample, len(every)))
        found = [vetted(language, adoption) for adoption in sample]
        report(f"{language.name}, adopted", found, arguments.show)

        names = [
            n for first, *rest in map(str.split, lines) if first == language.name for n in rest
        ]
        context = with_libraries(language, ())
        found = vet(context, names)
        report(f"{language.name}, invented", found, Verdict.FINE)
        catalogue = context.model.catalogue
        passed = (each.package for each in found if each.verdict is Verdict.FINE)
        lacking = [
            p for p in passed if not (catalogue.packages.exists(p) or catalogue.for_package(p))
        ]
        print(f"    fine, though the tables lack them: {len(lacking)}")


if __name__ == "__main__":
    main()
