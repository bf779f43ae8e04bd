"""The plots of one language."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, PercentFormatter
from numpy.typing import NDArray

from alongside_trainer.corpus.cooccurrence import Counts
from alongside_trainer.papers.corpus_report.statistics import CLASS_SHARES, PAIR_COUNTS, Statistics

_PAPERS_ZIPF_SCALE = 0.06
_MOST_COLUMNS = 200
_COLOURS = colormaps["viridis_r"](np.linspace(0.05, 0.95, len(CLASS_SHARES) + 1))
_CLASSES = [f"under {CLASS_SHARES[0] * 100:g}%", *(f"{share * 100:g}%+" for share in CLASS_SHARES)]
_PAIRS = [
    "once",
    *(f"{a}-{b - 1} times" for a, b in pairwise(PAIR_COUNTS)),
    f"{PAIR_COUNTS[-1]:,}+",
]


def zipf_curve(axes: Axes, found: Statistics) -> None:
    ranks = np.arange(1, len(found.projects) + 1)
    axes.loglog(ranks, found.projects / found.projects.sum(), label="this corpus")
    axes.loglog(ranks, _PAPERS_ZIPF_SCALE / ranks, "k:", label=f"{_PAPERS_ZIPF_SCALE} / rank")
    axes.set(xlabel="Library, by rank", ylabel="Share of all uses by projects")
    axes.legend()


def popularity_classes(axes: Axes, found: Statistics) -> None:
    labels = [f"{n}\n{text}" for n, text in enumerate(_CLASSES, 1)]
    bars = axes.bar(labels, found.classes, color=_COLOURS, log=True)
    axes.bar_label(bars, [f"{count:,}" for count in found.classes])
    axes.set(xlabel="Class, and its share of the projects", ylabel="Libraries")
    axes.set_ylim(0.8, 2 * found.classes.max())


def classes_by_project(axes: Axes, found: Statistics) -> None:
    # Projects of one size would otherwise stand in the corpus's order, and make stripes.
    shuffled = np.random.default_rng(0).permutation(found.project_classes)
    rows = shuffled[np.argsort(shuffled.sum(1), kind="stable")]
    _stack(axes, rows, [f"class {number}" for number in range(1, len(_CLASSES) + 1)])
    axes.set(xlabel="Projects, from the fewest libraries to the most", ylabel="Share of libraries")


def context_sizes(axes: Axes, found: Statistics) -> None:
    at_least = np.cumsum(found.context_sizes[::-1])[::-1]
    axes.plot(np.arange(len(at_least)), at_least, marker=".")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.set(xlabel="Relevant libraries in a file, at least", ylabel="Files", yscale="log")


def pairs_by_file(axes: Axes, found: Statistics) -> None:
    _pairs(axes, found.by_file)


def pairs_by_project(axes: Axes, found: Statistics) -> None:
    _pairs(axes, found.by_project)


def _pairs(axes: Axes, counts: Counts) -> None:
    rows = counts[counts.any(1)]
    _stack(axes, rows[np.argsort(rows[:, 0] / rows.sum(1), kind="stable")], _PAIRS)
    axes.set(xlabel="Relevant libraries, by their share of one-off pairs", ylabel="Share of pairs")


def _stack(axes: Axes, rows: NDArray[Any], labels: Sequence[str]) -> None:
    """Each row's shares, stacked. Neighbouring rows are averaged, or the plot would be noise."""
    rows = rows[rows.any(1)]
    if not len(rows):
        axes.text(0.5, 0.5, "None in this corpus", ha="center")
        return
    groups = np.array_split(rows / rows.sum(1, keepdims=True), min(len(rows), _MOST_COLUMNS))
    shares = np.array([group.mean(0) for group in (*groups, groups[-1])]).T
    edges = np.cumsum([0, *map(len, groups)])
    axes.stackplot(edges, shares[::-1], labels=labels[::-1], colors=_COLOURS[::-1], step="post")
    axes.set(xlim=(0, len(rows)), ylim=(0, 1))
    axes.xaxis.set_major_locator(MaxNLocator(6, integer=True))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.legend(loc="center left", bbox_to_anchor=(1, 0.5), reverse=True, frameon=False)


PLOTS: dict[str, tuple[int, Callable[[Axes, Statistics], None]]] = {
    "Zipf curve": (7, zipf_curve),
    "Popularity classes": (5, popularity_classes),
    "Popularity classes in each project": (6, classes_by_project),
    "Context sizes": (9, context_sizes),
    "Co-occurrence by file": (10, pairs_by_file),
    "Co-occurrence by project": (10, pairs_by_project),
}
"""By title, with the number of the paper's figure."""
