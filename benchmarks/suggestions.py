"""Prints the default suggestions for real applications, for a reader to grade.

python -m benchmarks.suggestions --language ruby FOLDER...
"""

import argparse
import math
from itertools import groupby
from pathlib import Path

from alongside import api


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--language")
    arguments = parser.parse_args()
    for folder in arguments.folders:
        print(f"\n## {folder}")
        found = api.suggest(folder, language=arguments.language)
        for project, rows in groupby(found, lambda row: row.project):
            print(f"project: {project or '.'}")
            for row in rows:
                name = row.package or row.library
                replaced = f" in place of {row.replaces}" if row.replaces else ""
                place = f" at {row.at['path']}:{row.at['line']}" if row.at else ""
                print(
                    f"  {row.kind} {math.exp(row.score):.3f} {name}{replaced}: {row.reason}{place}"
                )


if __name__ == "__main__":
    main()
