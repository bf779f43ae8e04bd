"""The report: one HTML file that holds its pictures, and loads nothing."""

import base64
import io
from collections.abc import Iterator, Sequence
from html import escape

import numpy as np
from matplotlib.figure import Figure

from alongside_trainer.corpus.cooccurrence import Counts
from alongside_trainer.papers.corpus_report.plots import PLOTS
from alongside_trainer.papers.corpus_report.statistics import Statistics

_MOST_NAMED = 10
_STYLE = """body { font: 16px/1.5 system-ui; max-width: 76em; margin: 2em auto; padding: 0 1em }
th { text-align: left; font-weight: normal; color: #555; padding-right: 2em }
img { width: 36em; max-width: 100%; margin-top: 1em }"""


def figures_of(found: Statistics) -> dict[str, str]:
    exponent = found.zipf_exponent
    return {
        "Files": f"{found.project_sizes.sum():,}",
        "Projects": f"{len(found.project_sizes):,}",
        "Median files in a project": f"{np.median(found.project_sizes):g}",
        "Libraries": f"{len(found.names):,}",
        "Most popular": ", ".join(found.names[:_MOST_NAMED]),
        "Zipf exponent": "none" if exponent is None else f"{exponent:z.2f}",
        "Relevant libraries": f"{found.relevant:,} ({found.relevance})",
        "Files with two or more of them": f"{found.context_sizes[2:].sum():,}",
        "Their pairs, by file": _pairs(found.by_file),
        "Their pairs, by project": _pairs(found.by_project),
    }


def page(corpus_name: str, languages: Sequence[Statistics]) -> str:
    title = escape(f"The corpus {corpus_name}")
    return "\n".join(
        [
            '<!doctype html><html lang="en"><meta charset="utf-8">',
            f"<title>{title}</title><style>{_STYLE}</style><h1>{title}</h1>",
            "<p>The plots follow section III of Theeten, Vandeputte and Van Cutsem, "
            "<cite>Import2vec</cite> (2019). Standard libraries count, as they do there.</p>",
            *(line for found in languages for line in _section(found)),
            "</html>\n",
        ]
    )


def _section(found: Statistics) -> Iterator[str]:
    yield f"<h2>{found.language}</h2><table>"
    for label, value in figures_of(found).items():
        yield f"<tr><th>{label}</th><td>{escape(value)}</td></tr>"
    yield "</table>"
    for title, (number, draw) in PLOTS.items():
        figure = Figure((6.4, 4.2), 130, layout="constrained")
        draw(figure.add_subplot(title=f"{title} (the paper's figure {number})"), found)
        picture = io.BytesIO()
        figure.savefig(picture, format="png")
        data = base64.b64encode(picture.getvalue()).decode()
        yield f'<img alt="{title}" src="data:image/png;base64,{data}">'


def _pairs(classes: Counts) -> str:
    total = classes.sum()  # Each pair is in the rows of both its libraries.
    return (
        f"{total // 2:,}, of which {classes[:, 0].sum() / total:.0%} occur once" if total else "0"
    )
