"""Measures search, alternatives and analogies with the packs in use.

    python benchmarks/discovery.py FACTS MIGRATIONS [--held] [--misses]

The lists in benchmarks/discovery/ are model-labelled. Settings are chosen on their larger part;
--held measures the third that was set aside, with the migrations and the paper's analogies.
"""

import argparse
import csv
import statistics
import time
from collections import defaultdict
from pathlib import Path

import numpy as np

from alongside.advice.alternatives import alternatives_to
from alongside.advice.analogy import analogy, term_named
from alongside.advice.context import with_libraries
from alongside.advice.search import search
from alongside.ecosystems import language_named
from alongside.model.analogies import text_vector
from alongside_trainer.devices import choose_device
from alongside_trainer.metadata.library_texts import read_texts
from alongside_trainer.metadata.sentences import sentence_encoder

LISTS = Path(__file__).with_name("discovery")
POPULARITY = 0.04


def read(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def names(text):
    return [name.strip() for name in text.split(",") if name.strip()]


def context_of(row):
    return with_libraries(language_named(row["language"]), names(row.get("with", "")))


def score(title, rows, answer, show_misses):
    """The share of rows with an acceptable answer among those that `answer` gives."""
    hits = 0
    for row in rows:
        found = answer(row)
        is_hit = bool({*found} & {*names(row["answers"])})
        hits += is_hit
        if show_misses and not is_hit:
            print("  ", *row.values(), "->", *found)
    print(f"{title}: {hits} of {len(rows)}, {hits / len(rows):.3f}")


def libraries(suggestions):
    return [each.library for each in suggestions]


def searched(row):
    return libraries(search(context_of(row), row["query"], 3))


def replaced(row):
    context = context_of(row)
    library = context.model.catalogue.id_of(row["library"])
    return libraries(alternatives_to(context, library, 5))


def ported(row, count=6):
    return libraries(analogy(context_of(row), row["a"], row["a2"], row["b"], count))


def sentence_search(facts, encoder):
    """The peer: the sentence encoder over "name: summary", with popularity, among living ones."""
    known = {}

    def answer(row):
        model = context_of(row).model
        if row["language"] not in known:
            texts = [profile.public_text for profile in read_texts(model.catalogue, facts)]
            known[row["language"]] = encoder(texts)
        scores = known[row["language"]] @ encoder([row["query"]])[0]
        scores += POPULARITY * model.metadata.popularity - ~model.catalogue.advisable * 9
        return [model.catalogue.names[library] for library in np.argsort(-scores)[:3]]

    return answer


def migrations(path, language):
    """One row for each package that the model knows along with a package that replaced it."""
    catalogue = context_of({"language": language}).model.catalogue
    replacements = defaultdict(set)
    for row in read(path):
        if row["language"] == language and catalogue.for_package(row["from"]):
            replacements[row["from"]].update(catalogue.for_package(row["to"]))
    return [
        {
            "language": language,
            "library": catalogue.names[catalogue.for_package(package)[0]],
            "answers": ",".join(catalogue.names[library] for library in found),
        }
        for package, found in replacements.items()
        if found
    ]


def paper_analogies():
    """Each rank, beside the "only-b" rank: the answer's among the neighbours of b alone."""
    print("| a | a2 | b | Answer | Rank | Only-b rank |\n|---|---|---|---|---|---|")
    for row in read(LISTS / "import2vec-analogies.tsv"):
        context, ranks = context_of(row), ["-", "-"]
        model = context.model
        if (answer := model.catalogue.id_of(row["answers"])) is not None:
            found = ported(row, len(model.catalogue))
            near = model.metadata.vectors.products(
                text_vector(model, term_named(context, row["b"]))
            )
            is_known = model.catalogue.id_of(row["b"]) is not None
            ranks = [found.index(row["answers"]) + 1, (near >= near[answer]).sum() - is_known]
        print("|", " | ".join(map(str, [*[*row.values()][1:], *ranks])), "|")


def search_time(rows):
    times = []
    for row in rows:
        context = context_of(row)
        start = time.perf_counter()
        search(context, row["query"], 10)
        times.append(1000 * (time.perf_counter() - start))
    print(f"A warm search: median {statistics.median(times):.1f} ms, slowest {max(times):.1f} ms")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("facts", type=Path)
    parser.add_argument("migrations", type=Path)
    parser.add_argument("--held", action="store_true")
    parser.add_argument("--misses", action="store_true")
    arguments = parser.parse_args()
    part, misses = "-held" * arguments.held, arguments.misses
    searches = read(LISTS / f"searches{part}.tsv")
    score("Search, top three", searches, searched, misses)
    search_time(searches)
    peer = sentence_search(arguments.facts, sentence_encoder(choose_device("auto")))
    score("The sentence encoder with popularity", searches, peer, False)
    nonsense = (LISTS / "nonsense.txt").read_text(encoding="utf-8").splitlines()
    asked = [{"language": name, "query": q} for name in ("python", "javascript") for q in nonsense]
    print(f"Nonsense with no answer: {sum(not searched(row) for row in asked)} of {len(asked)}")
    score("Alternatives, top five", read(LISTS / f"alternatives{part}.tsv"), replaced, misses)
    score("Analogies, top six", read(LISTS / "analogies.tsv"), ported, misses)
    if arguments.held:
        for language in "python", "java":
            rows = migrations(arguments.migrations, language)
            score(f"Migrations in {language}, top five", rows, replaced, False)
        paper_analogies()


if __name__ == "__main__":
    main()
