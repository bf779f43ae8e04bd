import json
import random
import zipfile

import numpy as np
import pytest
import torch
from scipy.sparse import csr_array
from support.corpus import PlantedCorpus
from support.devices import DEVICES
from support.extraction import train
from support.files import write_files
from support.saved_forms import FORMS
from support.sources import parse

from alongside.model.pack import PackError
from alongside.model.store import shipped_pack
from alongside_trainer.corpus.workers import start_workers
from alongside_trainer.errors import TrainerError
from alongside_trainer.methods.swivel.counting import WIDEST_SCOPE, Scopes, tokenise
from alongside_trainer.methods.swivel.factorise import factorise
from alongside_trainer.papers.id2vec.embedding import read_embedding
from alongside_trainer.papers.id2vec.typos import corrections, suspects

TOPICS = {
    ("send", "receive"): ["socket", "packet", "port", "buffer"],
    ("push", "pop"): ["stack", "depth", "frame", "peek"],
    ("save", "load"): ["disk", "folder", "archive", "sector"],
}
DIRECTIONS = ["outward", "give", "emit"], ["inward", "take", "accept"]
FILES = 200


def run(*arguments):
    return train("identifiers", *map(str, arguments))


def answer(*arguments):
    result = run(*arguments, "--json")
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


def planted_names(chance):
    """A verb, with words of its topic and of its direction."""
    verbs, nouns = chance.choice(list(TOPICS.items()))
    side = chance.randrange(2)
    verb = verbs[side]
    if verb == "receive" and chance.random() < 0.05:
        verb = "recieve"
    return [verb, *chance.sample(nouns, 2), *chance.sample(DIRECTIONS[side], 2)]


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    folder, chance, files = tmp_path_factory.mktemp("identifiers"), random.Random(0), {}
    for number in range(FILES):
        verb, noun, other, way, act = planted_names(chance)
        calls = [f"{act}_{other}({way}, x{number})", f"{verb}{noun.title()}s()"]
        if number % 2:
            files[f"code/m{number}.py"] = f"def f():\n    {calls[0]}\n    {calls[1]}\n"
        else:
            files[f"code/m{number}.ts"] = f"function f() {{\n  {calls[0]};\n  {calls[1]};\n}}\n"
    for name, save in FORMS.items():
        files[f"code/copy-{name}.py"] = save(files["code/m1.py"])
    for number in range(3):
        files[f"code/slip{number}.py"] = f"recieve(socket, packet, inward, take, y{number})\n"
    for number in range(40):
        files[f"code/right{number}.py"] = f"receive(port, buffer, accept, inward, z{number})\n"
    cell = {"cell_type": "code", "source": ["%time push(stack)\n", "notebook_only = 1"]}
    files["code/notes.ipynb"] = json.dumps({"cells": [cell]})
    files["code/node_modules/theirs/index.js"] = "vendoredThing(socket);"
    files["code/binary.py"] = b"\0\1"
    write_files(folder, files)
    out = folder / "out" / "code.vectors"
    options = "--min-files", 1, "--dimensions", 8, "--jobs", 2
    return out, run("fit", folder / "code", "--out", out, *options)


@pytest.fixture(scope="module")
def vectors(trained):
    assert trained[1].returncode == 0, trained[1].stderr
    return trained[0]


def test_copies_and_vendored_code_are_left_out_and_unreadable_files_named(trained, vectors):
    assert f"from {FILES + 44} files" in trained[1].stdout
    assert "binary.py" in trained[1].stderr
    words = read_embedding(vectors).words
    assert "notebook" in words
    assert "vendored" not in words


def test_the_result_is_one_file_of_arrays_and_json(vectors):
    assert list(vectors.parent.iterdir()) == [vectors]
    assert zipfile.ZipFile(vectors).namelist() == ["header.json", "tokens.json", "vectors.npy"]


def test_nearest_tokens_share_a_topic_however_the_query_is_inflected(vectors):
    found = answer("nearest", vectors, "Stacks", "-n", 3)
    assert {each["token"].removesuffix("s") for each in found} == {"depth", "frame", "peek"}
    assert found[0]["score"] >= found[-1]["score"] > 0.5


def test_analogies(vectors):
    assert answer("analogy", vectors, "save", "load", "push")[0]["token"] == "pop"
    assert read_embedding(vectors).analogy("pop", "push", "load", 1)[0].token == "save"


def test_misprints(vectors):
    [found] = answer("misprints", vectors)
    assert (found["misprint"], found["correction"]) == ("recieve", "receive")
    embedding = read_embedding(vectors)
    assert suspects(embedding, 5) == corrections(embedding, "recieve", 5)
    assert corrections(embedding, "receivePacket", 5) == []
    # `pot` is one edit from both.
    assert corrections(embedding, "stack_pot", 1)[0].correction == "pop"
    assert corrections(embedding, "socket_pot", 1)[0].correction == "port"
    # The token goes by its singular, and a correction keeps the writer's plural.
    assert corrections(embedding, "bufers", 1)[0].correction == "buffers"


def test_the_plot_names_the_tokens(vectors, tmp_path):
    result = run("plot", vectors, "push", "socket", "-n", 3, "--out", tmp_path / "map.svg")
    assert result.returncode == 0, result.stderr
    picture = (tmp_path / "map.svg").read_text(encoding="utf-8")
    assert all(f"<!-- {word}" in picture for word in ("push", "socket", "packet"))


def test_refusals_say_what_is_wrong(vectors):
    result = run("nearest", vectors, "pussh")
    assert result.returncode == 2
    assert "lacks 'pussh' (it has push" in result.stderr
    with pytest.raises(TrainerError, match="has no token"):
        read_embedding(vectors).nearest("x", 1)
    with pytest.raises(PackError, match="no identifier vectors"):
        read_embedding(shipped_pack("python"))
    with pytest.raises(TrainerError, match="too little code"):
        counted([["only", "two"]])


def test_a_corpus_file_is_one_scope(tmp_path):
    planted, chance = PlantedCorpus(tmp_path), random.Random(0)
    for number in range(FILES):
        planted.file(f"owner/r{number}", "numpy", words=planted_names(chance))
    out = tmp_path / "words.vectors"
    result = run("fit-words", planted.write().corpus, "--out", out, "--dimensions", 8, "--jobs", 1)
    assert f"{FILES} files, {FILES} scopes" in result.stdout, result.stderr
    assert read_embedding(out).nearest("disk", 1)[0].token in TOPICS["save", "load"]


def counted(scopes):
    gathered = Scopes()
    gathered.add(tokenise(scopes))
    with start_workers(1) as workers:
        tokens, counts = gathered.count(1, 10_000, workers)
    return tokens.words, counts


def test_a_pair_counts_once_in_each_scope_that_holds_it():
    code = """\
def water(garden, hose):
    for plant in garden.plants:
        if plant.soilMoisture < plant.thirst:
            hose.spray(plant, plant, litres)
    record(weather)
"""
    words, counts = counted(parse(code, ".py").scopes())
    row = dict(zip(words, counts.toarray()[words.index("plant")], strict=True))
    assert "plants" not in row
    # The file, the function, the loop and the branch.
    assert (row["soil"], row["garden"], row["weather"], row["plant"]) == (4, 3, 2, 0)
    assert (counts != counts.T).nnz == 0


def test_a_huge_scope_costs_in_proportion_to_its_size():
    letters = "bcdfghjkmp"
    names = [f"z{a}{b}{c}x" for a in letters for b in letters for c in letters]
    words, counts = counted([names])
    assert len(words) == len(names)
    assert counts.nnz == len(names) * (WIDEST_SCOPE - 1)


@pytest.mark.parametrize("device", DEVICES)
def test_shards_are_put_back_in_order(device):
    groups = np.random.default_rng(0).integers(6, size=700 if device == "cpu" else 5000)
    found = factorise(csr_array((groups[:, None] == groups) * 5), 8, 1, torch.device(device))
    closeness = found @ found.T
    np.fill_diagonal(closeness, -np.inf)
    assert (groups[closeness.argmax(1)] == groups).all()


def test_a_seed_repeats():
    groups = np.random.default_rng(0).integers(6, size=700)
    counts = csr_array((groups[:, None] == groups) * 5)

    def learn():
        torch.manual_seed(1)
        return factorise(counts, 8, 1, torch.device("cpu"))

    assert (learn() == learn()).all()
