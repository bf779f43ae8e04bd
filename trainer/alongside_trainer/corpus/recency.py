"""Which of a corpus's years count as recent."""

from alongside_trainer.corpus.tables import Corpus

RECENT_YEARS = 4
"""How many years before the present one are still recent."""
_WRONG_CLOCKS = 15


def first_recent_year(corpus: Corpus) -> int:
    """Return the earliest recent year. An undated row counts as year 0.

    So it is recent only in a corpus without any dates.
    """
    dated = {(row.repo, row.year) for row in corpus.files if row.year}
    dated |= {(row.repo, row.year) for row in corpus.sets if row.year}
    years = sorted(year for _, year in dated)
    if not years:
        return 0
    # The very last rows are left out, so that a few wrong clocks cannot age everything else.
    ignored = min(max(_WRONG_CLOCKS, len(years) // 5000), len(years) // 100)
    return years[-1 - ignored] - RECENT_YEARS
