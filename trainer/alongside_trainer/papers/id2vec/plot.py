"""A map of some tokens and their neighbours."""

from collections.abc import Sequence
from itertools import product
from math import hypot
from pathlib import Path

from matplotlib.figure import Figure
from matplotlib.text import Annotation
from matplotlib.transforms import Bbox
from sklearn.manifold import TSNE

from alongside_trainer.errors import TrainerError
from alongside_trainer.papers.id2vec.embedding import Embedding

_COMMONEST = 200
_POINTS_AN_INCH = 72
"""Laid out at this resolution, a box measured in pixels can be moved in points."""

_STEPS = range(-60, 61, 5)
_SHIFTS = sorted(product(_STEPS, _STEPS), key=lambda shift: hypot(*shift))


def plot(embedding: Embedding, around: Sequence[str], count: int, out: Path) -> None:
    """Draw `count` neighbours of each identifier in one colour, or else the commonest tokens."""
    figure = Figure(figsize=(13, 9), dpi=_POINTS_AN_INCH, layout="constrained")
    formats = figure.canvas.get_supported_filetypes()
    if out.suffix[1:].lower() not in formats:
        raise TrainerError(f"{out} must end in a picture's suffix, such as .png, .svg or .pdf")
    centres = {row: n for n, name in enumerate(around) for row in embedding.rows_of(name)}
    groups = dict(centres) or dict.fromkeys(range(min(_COMMONEST, len(embedding.words))), 0)
    for group, name in enumerate(around):
        for neighbour in embedding.nearest(name, count):
            groups.setdefault(embedding.rows_of(neighbour.token)[0], group)
    projection = TSNE(metric="cosine", perplexity=min(30, len(groups) / 3), random_state=0)
    points = projection.fit_transform(embedding.vectors[list(groups)])

    axes = figure.add_subplot(title="Identifier tokens (t-SNE of cosine distances)")
    axes.update_datalim(points)
    axes.autoscale()
    axes.set_axis_off()
    labels = [
        axes.annotate(
            embedding.words[row],
            point,
            xytext=(0, 0),
            textcoords="offset points",
            ha="center",
            va="center",
            color=f"C{group}",
            size=12 if row in centres else 9,
            weight="bold" if row in centres else "normal",
        )
        for (row, group), point in zip(groups.items(), points, strict=True)
    ]
    figure.draw_without_rendering()
    _spread(labels)
    out.parent.mkdir(parents=True, exist_ok=True)
    figure.savefig(out, dpi=110)


def _spread(labels: Sequence[Annotation]) -> None:
    """Move each label to the nearest place where it covers no earlier one, if there is room."""
    taken: list[Bbox] = []
    for label in labels:
        box = label.get_window_extent().padded(2, 0)
        free = (shift for shift in _SHIFTS if not box.translated(*shift).count_overlaps(taken))
        label.xyann = next(free, (0, 0))
        taken.append(box.translated(*label.xyann))
