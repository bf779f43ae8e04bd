"""Prints the hand-made code in some repositories, for a reader to judge.

python -m benchmarks.handmade [--lines N] FOLDER...
"""

from argparse import ArgumentParser
from pathlib import Path

from alongside.advice.context import in_project
from alongside.advice.handmade import Handmade, handmade_by_library
from alongside.workspace import Workspace, read_source
from alongside.workspace.languages import language_of_folder
from alongside.workspace.projects_below import projects_below


def found_below(folder: Path) -> list[Handmade]:
    """Return every place in the folder's projects, and not just those that `suggest` shows."""
    workspace = Workspace([folder])
    projects = projects_below(workspace, folder, None) or [
        workspace.project_of(folder, language_of_folder(folder))
    ]
    contexts = (in_project(project.language, project) for project in projects)
    return [
        each for context in contexts for places in handmade_by_library(context) for each in places
    ]


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--lines", type=int, default=12, help="of code to show at each place")
    arguments = parser.parse_args()
    for folder in map(Path.resolve, arguments.folders):
        found = found_below(folder)
        print(f"## {folder.name}: {len(found)}")
        for each in found:
            assert each.path
            line = each.finding.line
            place = f"{each.path.relative_to(folder)}:{line}"
            print(f"# {place}: {each.description}: {each.choice.call} ({each.name})")
            for text in read_source(each.path).split("\n")[line - 1 :][: arguments.lines]:
                print(f"    {text.strip()[:120]}")


if __name__ == "__main__":
    main()
