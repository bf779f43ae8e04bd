"""`alongside-train words`."""

import argparse
from pathlib import Path

from alongside.atomic import write_atomically
from alongside.ecosystems import LANGUAGES
from alongside.model.model import Model
from alongside.model.pack import read_pack
from alongside.model.store import shipped_pack
from alongside_trainer.cli.arguments import add_device, seed
from alongside_trainer.devices import choose_device
from alongside_trainer.metadata.distil import distil
from alongside_trainer.metadata.library_texts import read_texts
from alongside_trainer.metadata.sentences import sentence_encoder


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--facts", type=Path, required=True, help="tables about packages")
    parser.add_argument("--out", type=Path, required=True, help="the file to write")
    parser.add_argument("--seed", type=seed, default=0)
    add_device(parser)


def run(arguments: argparse.Namespace) -> None:
    models = (Model(read_pack(shipped_pack(language.name))) for language in LANGUAGES)
    texts = [p for model in models for p in read_texts(model.catalogue, arguments.facts)]
    device = choose_device(arguments.device)
    content = distil(texts, sentence_encoder(device), device, arguments.seed)
    write_atomically(arguments.out, content)
    print(f"Wrote {arguments.out} ({len(content) / 1e6:.1f} MB).")
