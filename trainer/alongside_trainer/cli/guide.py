"""`alongside-train guide`."""

import argparse
from datetime import datetime
from pathlib import Path

from alongside.atomic import write_atomically
from alongside.model.validation import read_checked_pack
from alongside_trainer.cli.arguments import add_device
from alongside_trainer.devices import choose_device
from alongside_trainer.metadata import with_metadata
from alongside_trainer.metadata.new_libraries import with_described_libraries
from alongside_trainer.metadata.sentences import by_words, in_word_space, sentence_encoder


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("pack", type=Path, help="the pack to change")
    parser.add_argument("--facts", type=Path, required=True, help="tables about packages")
    parser.add_argument(
        "--date",
        type=month,
        help="when the facts were gathered, as 2026-12 (default: their newest release)",
    )
    parser.add_argument(
        "--keep-map", action="store_true", help="leave the map's positions, which are slow to find"
    )
    parser.add_argument(
        "--by-words",
        action="store_true",
        help="embed texts with the shipped word vectors, as `fit` does, and download nothing",
    )
    add_device(parser)


def run(arguments: argparse.Namespace) -> None:
    content = with_described_libraries(read_checked_pack(arguments.pack).content)
    device = choose_device(arguments.device)
    embed = by_words if arguments.by_words else in_word_space(sentence_encoder(device))
    content = with_metadata(content, arguments.facts, embed, arguments.date, arguments.keep_map)
    write_atomically(arguments.pack, content)
    print(f"Wrote {arguments.pack} ({len(content) / 1e6:.1f} MB).")


def month(text: str) -> str:
    return f"{datetime.strptime(text, '%Y-%m'):%Y-%m}"
