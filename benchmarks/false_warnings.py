"""How often real dependency sets get a warning, and how many seeded typos get theirs.

The catalogue is built from the corpus's `train` split alone. Every warning on a real set is
counted as false, although some of those names are true typos and some are malware today.

    python benchmarks/false_warnings.py CORPUS FACTS [--split train] [--show]
"""

import argparse
import random
import string
from collections import Counter
from pathlib import Path

from alongside.advice.warnings import Kind, judge
from alongside.ecosystems import LANGUAGES
from alongside.model.packages import Packages
from alongside.source.language import Language
from alongside_trainer.catalogue import build_catalogue
from alongside_trainer.corpus.tables import read_corpus

SEEDED = 8_000
TYPOS = ("swapped", "doubled", "left out", "other letter")


def mistype(name: str, typo: str, chance: random.Random) -> str:
    at = chance.randrange(len(name) - (typo == "swapped"))
    if typo == "swapped":
        return name[:at] + name[at + 1] + name[at] + name[at + 2 :]
    letters = {"doubled": name[at] * 2, "left out": ""}
    return name[:at] + letters.get(typo, chance.choice(string.ascii_lowercase)) + name[at + 1 :]


def report_real(packages: Packages, sets: list[set[str]], show: bool) -> None:
    warned: Counter[str] = Counter()
    messages: Counter[str] = Counter()
    for declared in sets:
        verdicts = (judge(packages, package, declared) for package in declared)
        serious = [found for found in verdicts if found and found.kind is not Kind.RETIRED]
        warned.update({found.kind.value for found in serious} | ({"either"} if serious else set()))
        messages.update(found.message for found in serious)
    for kind in (Kind.MALICIOUS.value, Kind.TYPO.value, "either"):
        share = 1000 * warned[kind] / len(sets)
        print(f"  {kind}: {warned[kind]} of {len(sets):,} sets, {share:.2f} in 1,000")
    for message, count in sorted(messages.items()) if show else ():
        print(f"    {count} x {message}")


def report_seeded(language: Language, packages: Packages, sets: list[set[str]]) -> None:
    """Names are drawn as often as projects declare them, from those that count as popular."""
    popular = set(packages.popular)
    names = sorted(name for declared in sets for name in declared & popular if len(name) > 1)
    chance = random.Random(0)
    tried: Counter[str] = Counter()
    caught: Counter[str] = Counter()
    for name in chance.choices(names, k=SEEDED):
        typo = chance.choice(TYPOS)
        typed = language.normalise_package(mistype(name, typo, chance))
        if typed != name and not packages.exists(typed):
            verdict = judge(packages, typed, ())
            tried[typo] += 1
            caught[typo] += verdict is not None and verdict.replacement == packages.spelled(name)
    kinds = ", ".join(f"{typo} {caught[typo] / tried[typo]:.0%}" for typo in TYPOS)
    print(f"  seeded typos fixed: {caught.total() / tried.total():.0%} ({kinds})")


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure false and missed warnings.")
    parser.add_argument("corpus", type=Path)
    parser.add_argument("facts", type=Path)
    parser.add_argument("--split", choices=("train", "valid"), default="valid")
    parser.add_argument("--show", action="store_true", help="list the warnings on real sets")
    arguments = parser.parse_args()
    for language in LANGUAGES:
        corpus = read_corpus(arguments.corpus, language.name)
        sections = build_catalogue(corpus.only(["train"]), arguments.facts)
        packages = Packages(language, sections.__getitem__)
        sets = [
            set(map(language.normalise_package, found.libs + found.dev))
            for found in corpus.only([arguments.split]).sets
            if found.kind != "imports"
        ]
        print(language.name)
        report_real(packages, sets, arguments.show)
        report_seeded(language, packages, sets)


if __name__ == "__main__":
    main()
