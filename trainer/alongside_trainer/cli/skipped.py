"""Tells of files that cannot be read, without breaking a progress bar."""

import sys

from tqdm import tqdm

from alongside.cli.output import printable
from alongside.redaction import without_credentials
from alongside_trainer.corpus.origins import Problem


def report_skipped(problem: Problem) -> None:
    message = without_credentials(f"Skipped {problem.place}: {problem.reason}")
    tqdm.write(printable(message), sys.stderr)
