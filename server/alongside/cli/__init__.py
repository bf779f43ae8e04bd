"""The `alongside` command. Each command is a module with a `run`, imported only when it is used.

Nothing is imported here that Python has not loaded already, until the working folder is off
`sys.path`: a project's own json.py must not be run in place of the standard one.
"""

import os
import sys


def main() -> int:
    try:
        _leave_working_folder()
        # The products are too small to share out, and idle BLAS threads spin.
        os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1", MKL_NUM_THREADS="1")
        from alongside.cli.process import run_program

        return run_program("alongside", "alongside.cli.dispatch")
    except KeyboardInterrupt:  # It came before `run_program` took charge.
        return 130


def _leave_working_folder() -> None:
    """Drop the entries that `python -m` and `PYTHONPATH=.` add, unless an installation is there."""
    try:
        working = os.path.realpath(os.curdir)
    except OSError:  # The folder has been removed, so nothing can be imported from it.
        return
    installations = (f"{os.__file__}/..", f"{__file__}/../../..")
    if working not in map(os.path.realpath, installations):
        sys.path[:] = [entry for entry in sys.path if os.path.realpath(entry) != working]
