"""`alongside-train publish`"""

import argparse
from pathlib import Path

from alongside.atomic import write_atomically
from alongside.distribution.index import INDEX_NAME, entry_for, index_bytes, parse_index
from alongside.distribution.installation import private_libraries
from alongside.model.model import Model
from alongside.model.pack import Pack
from alongside.model.validation import read_checked_pack
from alongside_trainer.errors import TrainerError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("packs", nargs="+", type=Path, metavar="PACK", help="one a language")
    parser.add_argument(
        "--out",
        type=Path,
        required=True,
        metavar="FOLDER",
        help="the folder to serve; what it holds for other languages stays",
    )


def run(arguments: argparse.Namespace) -> None:
    index = arguments.out / INDEX_NAME
    entries = parse_index(index.read_bytes(), str(index)) if index.exists() else {}
    for language, pack in _by_language(arguments.packs).items():
        entry = entries[language] = entry_for(language, pack.content)
        write_atomically(arguments.out / entry.file, pack.content)
        print(f"Wrote {arguments.out / entry.file}.")
        if private := private_libraries(Model(pack)):
            print(f"It names private libraries ({len(private):,}): keep it from public view.")
    # Last, so that whoever pulls meanwhile finds every pack that the index names.
    write_atomically(index, index_bytes(entries))
    print(f"Wrote {index}. Serve the folder, and run: alongside models pull --from ADDRESS")


def _by_language(paths: list[Path]) -> dict[str, Pack]:
    packs: dict[str, Pack] = {}
    for path in paths:
        pack = read_checked_pack(path)
        language = pack.header["language"]
        if packs.setdefault(language, pack) is not pack:
            raise TrainerError(f"{path} is a second pack for {language}, and a source holds one")
    return packs
