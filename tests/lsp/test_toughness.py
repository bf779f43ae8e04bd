"""Short runs of benchmarks/toughness/, whose full runs docs/measurements/limits.md reports."""

import subprocess
import sys
from pathlib import Path

import pytest

SCRIPTS = Path(__file__).parents[2] / "benchmarks" / "toughness"

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="The caps are set as Linux does.")


def run(script, *arguments):
    done = subprocess.run([sys.executable, SCRIPTS / script, *arguments], capture_output=True)
    assert done.returncode == 0, (done.stdout + done.stderr).decode(errors="replace")
    return done.stdout.decode()


def test_random_edits_and_requests():
    assert "900 steps" in run("soak.py", "--steps", "900")


def test_huge_minified_and_nested_files_are_answered_under_a_cap():
    """The cap is on processor time, and far above the second that the benchmark allows."""
    assert " 0 faults" in run("stalls.py", "--seconds", "15")


@pytest.mark.parametrize(
    ("cases", "readers"),
    [
        (150, "manifest source configuration settings feedback model_index"),
        (40, "platform_file handmade install_command package_name baseline"),
        (20, "check_and_fix tool_arguments"),
        (8, "pack"),
        (3, "adoption_tables"),
    ],
)
def test_damaged_input(cases, readers):
    printed = run("fuzz.py", "--cases", str(cases), "--readers", *readers.split())
    assert printed.count(f"{cases} cases, 0 faults") == len(readers.split())
