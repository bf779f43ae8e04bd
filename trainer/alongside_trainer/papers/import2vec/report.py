"""The report on library vectors, as Markdown tables."""

from collections.abc import Iterable, Iterator

from alongside_trainer.papers.import2vec.contextual_search import (
    CONTEXT_SIZES,
    NEIGHBOURS,
    PREDICTIONS,
)
from alongside_trainer.papers.import2vec.evaluation import Report


def report_lines(report: Report) -> Iterator[str]:
    yield (
        f"{report.libraries:,} libraries, {report.train_projects:,} training projects and "
        f"{report.valid_projects:,} validation projects."
    )
    yield "\nTables IV and V: nearest libraries, with their rank by popularity\n"
    yield from _head(["Context", "Model", "Libraries"])
    for context, model, libraries in report.neighbours:
        named = ", ".join(f"`{name}` ({rank})" for name, rank in libraries)
        yield _row([" + ".join(f"`{name}`" for name in context), model, named])

    yield (
        f"\nTables VI and VII: weighted precision at {PREDICTIONS}, ± its standard error, "
        "by nearest projects (k) and context size\n"
    )
    columns = [(count, size) for count in NEIGHBOURS for size in CONTEXT_SIZES]
    titles = [f"k={count}, {size}" for count, size in columns]
    yield from _head(["Model", *titles, f"Index recall at {max(NEIGHBOURS)}"])
    cells = {found[:3]: f"{found.value:.2f} ± {found.error:.2f}" for found in report.precision}
    for model in dict.fromkeys(found.model for found in report.precision):
        own = (cells.get((model, k, n)) or cells.get((model, 0, n), "") for k, n in columns)
        recall = report.index_recall.get(model)
        yield _row([model, *own, "" if recall is None else f"{recall:.3f}"])
    cases = {found.context_size: found.cases for found in report.precision}
    yield _row(["cases", *(f"{cases.get(size, 0):,}" for _, size in columns), ""])


def _head(titles: list[str]) -> list[str]:
    return [_row(titles), "|---" * len(titles) + "|"]


def _row(cells: Iterable[str]) -> str:
    return f"| {' | '.join(cells)} |"
