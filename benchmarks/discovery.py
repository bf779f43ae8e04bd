"""Measures search, alternatives and analogies with the packs in use, through `alongside.api`.

    python benchmarks/discovery.py [--test BENCHMARKS] [--facts FACTS] [--misses]

Settings are chosen on the model-labelled lists in benchmarks/discovery/. --test adds needs.tsv and
migrations.tsv of that folder, whose rows are never printed. --facts adds the sentence encoder as a
baseline for search, which takes minutes without a GPU.
"""

import argparse
import csv
import json
import statistics
import time
from collections import defaultdict
from contextlib import chdir
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

import numpy as np

from alongside import api
from alongside.advice.analogy import term_named
from alongside.advice.context import with_libraries
from alongside.ecosystems import LANGUAGES, language_named
from alongside.model.analogies import text_vector
from alongside.model.fit_rules import Stack, suits_platform
from alongside.model.sparse import ids
from alongside.model.store import load_model

LISTS = Path(__file__).resolve().with_name("discovery")
POPULARITY_WEIGHTS = 0.005, 0.01, 0.02, 0.04
"""The baseline is credited with the best of these."""
POM_ENTRY = "<dependency><groupId>{}</groupId><artifactId>{}</artifactId></dependency>\n"


def read(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def names(text):
    return text.replace(",", " ").replace("|", " ").split()


def manifest(language, packages):
    """Return the name and the text of a manifest that declares the packages."""
    match language:
        case "python":
            return "requirements.txt", "".join(f"{package}\n" for package in packages)
        case "javascript":
            return "package.json", json.dumps({"dependencies": dict.fromkeys(packages, "*")})
        case "php":
            return "composer.json", json.dumps({"require": dict.fromkeys(packages, "*")})
        case "ruby":
            return "Gemfile", "".join(f'gem "{package}"\n' for package in packages)
        case "java":
            rows = "".join(POM_ENTRY.format(*package.split(":")) for package in packages)
            return "pom.xml", f"<project><dependencies>\n{rows}</dependencies></project>"
    rows = "".join(f'<PackageReference Include="{package}" />\n' for package in packages)
    return "App.csproj", f'<Project Sdk="Microsoft.NET.Sdk"><ItemGroup>{rows}</ItemGroup></Project>'


def project_of(row):
    """Return a new folder, below the current one, whose manifest has the row's `with`."""
    folder = Path(mkdtemp(dir=Path.cwd()))
    name, text = manifest(row["language"], names(row["with"]))
    (folder / name).write_text(text, encoding="utf-8")
    return folder


def normalised(row, packages):
    return {*map(language_named(row["language"]).normalise_package, filter(None, packages))}


def report(title, rows, answers, is_hit, show_misses=False):
    """Print the share of the rows that are hits, in all and in each language."""
    hits = defaultdict(list)
    for row, found in zip(rows, answers, strict=True):
        hits[row["language"]].append(is_hit(row, found))
        if show_misses and not is_hit(row, found):
            print("  ", *row.values(), "->", *found, sep=" | ")
    total = sum(map(sum, hits.values()))
    parts = ", ".join(f"{name} {sum(each)}/{len(each)}" for name, each in hits.items())
    print(f"{title}: {total} of {len(rows)}, {total / len(rows):.3f} ({parts})", flush=True)


def has_good_package(row, packages):
    return bool(normalised(row, packages) & normalised(row, names(row["good"])))


def has_good_library(row, libraries):
    return bool({*libraries} & {*names(row["answers"])})


def searched(row):
    found = api.search(row["query"], path=project_of(row), language=row["language"], count=3)
    return [each.package for each in found]


def sentence_search(facts):
    """Return the baseline: the encoder over the same texts, with popularity and the same hosts."""
    from alongside_trainer.devices import choose_device
    from alongside_trainer.metadata.library_texts import read_texts
    from alongside_trainer.metadata.sentences import sentence_encoder

    encoder = sentence_encoder(choose_device("auto"))

    @cache
    def encoded(language):
        metadata = load_model(language).metadata
        catalogue, texts = metadata.catalogue, read_texts(metadata.catalogue, facts)
        kept = np.flatnonzero(catalogue.advisable & catalogue.is_main & metadata.is_described)
        return kept, encoder([f"{texts[n].package}: {texts[n].written_text}" for n in kept])

    def answer(row, weight):
        metadata = load_model(row["language"]).metadata
        catalogue, (kept, vectors) = metadata.catalogue, encoded(row["language"])
        had = ids(n for package in names(row["with"]) for n in catalogue.for_package(package))
        scores = vectors @ encoder([row["query"]])[0] + weight * metadata.popularity[kept]
        scores[~suits_platform(metadata, Stack(had))[kept]] = -np.inf
        return [catalogue.library(n).package for n in kept[np.argsort(-scores)[:3]].tolist()]

    return answer


def measure_needs(title, rows, baseline, show_misses=False):
    report(f"{title}, top three", rows, map(searched, rows), has_good_package, show_misses)
    if baseline:
        runs = ([baseline(row, weight) for row in rows] for weight in POPULARITY_WEIGHTS)
        best = max(runs, key=lambda answers: sum(map(has_good_package, rows, answers)))
        report("  The sentence encoder", rows, best, has_good_package)


def measure_silence(name, show_misses):
    texts = (LISTS / name).read_text(encoding="utf-8").splitlines()
    rows = [{"language": each.name, "with": "", "query": t} for each in LANGUAGES for t in texts]
    answers = map(searched, rows)
    report(f"No answer in {name}", rows, answers, lambda _, found: not found, show_misses)


def measure_time(rows):
    times = []
    for row in rows:
        start = time.perf_counter()
        api.search(row["query"], using=[], language=row["language"])
        times.append(1000 * (time.perf_counter() - start))
    print(f"A warm search: median {statistics.median(times):.1f} ms, slowest {max(times):.1f} ms")


def short_search(row):
    found = api.search(row["query"], using=row["with"], language=row["language"], count=3)
    return [each.library for each in found]


def replaced(row):
    found = api.alternatives(row["library"], language=row["language"], count=5)
    return [each.library for each in found]


def ported(row, count=6):
    found = api.analogy(row["a"], row["a2"], row["b"], language=row["language"], count=count)
    return [each.library for each in found]


def migrations(path):
    """Return a row for each package that the model knows along with one that replaced it."""
    replacements = defaultdict(set)
    for row in read(path):
        catalogue = load_model(row["language"]).catalogue
        old, new = (catalogue.for_package(row[column])[:1] for column in ("from", "to"))
        if old and new:
            key = row["language"], row["from"]
            replacements[key].add(catalogue.names[catalogue.main_of(new[0])])
    return [
        {"language": language, "library": package, "answers": " ".join(found)}
        for (language, package), found in replacements.items()
    ]


def paper_analogies():
    """Print each answer's rank, and its rank among the neighbours of b alone."""
    print("| a | a2 | b | Answer | Rank | Only b |\n|---|---|---|---|--:|--:|")
    for row in read(LISTS / "import2vec-analogies.tsv"):
        context, ranks = with_libraries(language_named(row["language"]), ()), ["-", "-"]
        model = context.model
        try:
            rank = ported(row, len(model.catalogue)).index(row["answers"]) + 1
        except (api.UnknownLibraryError, ValueError):
            pass  # The catalogue lacks a term or the answer.
        else:
            b = term_named(context, row["b"])
            near = model.metadata.vectors.products(text_vector(model, b))
            nearer = (near >= near[model.catalogue.id_of(row["answers"])]).sum()
            ranks = [rank, nearer - (b.library is not None)]
        print("|", " | ".join(map(str, [*[*row.values()][1:], *ranks])), "|")


def measure(test, facts, show_misses):
    baseline, needs = facts and sentence_search(facts), read(LISTS / "needs.tsv")
    measure_needs("Development needs", needs, baseline, show_misses)
    measure_silence("unmet-needs.txt", show_misses)
    measure_silence("nonsense.txt", show_misses)
    measure_time(needs)
    for title, name, ask in (
        ("Short searches, top three", "searches", short_search),
        ("Alternatives, top five", "alternatives", replaced),
        ("Analogies, top six", "analogies", ported),
    ):
        rows = read(LISTS / f"{name}.tsv")
        report(title, rows, map(ask, rows), has_good_library, show_misses)
    paper_analogies()
    if test:
        measure_needs("Test needs", read(test / "needs.tsv"), baseline)
        rows = migrations(test / "migrations.tsv")
        report("Test migrations, top five", rows, map(replaced, rows), has_good_library)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--test", type=lambda text: Path(text).resolve())
    parser.add_argument("--facts", type=lambda text: Path(text).resolve())
    parser.add_argument("--misses", action="store_true")
    arguments = parser.parse_args()
    with TemporaryDirectory() as folder, chdir(folder):
        measure(arguments.test, arguments.facts, arguments.misses)


if __name__ == "__main__":
    main()
