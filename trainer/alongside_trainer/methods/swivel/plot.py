"""A map of some tokens and their neighbours."""

from collections.abc import Sequence
from pathlib import Path

from matplotlib.figure import Figure
from matplotlib.text import Annotation
from matplotlib.transforms import Bbox
from sklearn.manifold import TSNE

from alongside_trainer.errors import TrainerError
from alongside_trainer.methods.swivel.embedding import Embedding

_COMMONEST = 200
_FARTHEST = 30


def plot(embedding: Embedding, around: Sequence[str], count: int, out: Path) -> None:
    """Draw `count` neighbours of each identifier in one colour, or else the commonest tokens."""
    figure = Figure(figsize=(13, 9), layout="constrained")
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
    axes.scatter(*points.T, s=9, c=[f"C{group}" for group in groups.values()])
    axes.set_axis_off()
    labels = [
        axes.annotate(
            embedding.words[row],
            point,
            xytext=(3, 2),
            textcoords="offset points",
            color=f"C{group}",
            size=12 if row in centres else 8,
            weight="bold" if row in centres else "normal",
        )
        for (row, group), point in zip(groups.items(), points, strict=True)
    ]
    figure.draw_without_rendering()
    _spread(labels)
    out.parent.mkdir(parents=True, exist_ok=True)
    figure.savefig(out, dpi=110)


def _spread(labels: Sequence[Annotation]) -> None:
    """Move each label up or down to the nearest place where it covers no earlier one."""
    taken: list[Bbox] = []
    for label in labels:
        for shift in sorted(range(-_FARTHEST, _FARTHEST + 1, 3), key=abs):
            label.xyann = 3, shift
            if not label.get_window_extent().count_overlaps(taken):
                break
        taken.append(label.get_window_extent())
