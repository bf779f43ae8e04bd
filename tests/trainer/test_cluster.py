"""A Dask cluster of real processes on loopback gives what one process gives, if a worker dies."""

import os
import signal
import subprocess
from functools import partial

import pyarrow.parquet as pq
import pytest
from distributed import LocalCluster
from support.corpus import PlantedCorpus
from support.extraction import (
    TRAINER,
    Gate,
    commit,
    extract,
    top_module_after_one_death,
    train,
    write_team,
)

from alongside_trainer.corpus.cooccurrence import (
    FileSelection,
    count_reuse,
    pairs_by_file,
    pairs_by_row,
)
from alongside_trainer.corpus.tables import read_corpus
from alongside_trainer.corpus.workers import start_workers

pytestmark = pytest.mark.skipif(os.name != "posix", reason="workers are killed by signal")


@pytest.fixture(scope="module")
def gate(tmp_path_factory):
    gate = Gate(tmp_path_factory.mktemp("bin"))
    yield gate
    gate.open()


@pytest.fixture(scope="module")
def cluster(gate):
    with LocalCluster(
        host="127.0.0.1",
        n_workers=2,
        threads_per_worker=1,
        dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
        env={"PATH": gate.path},
    ) as cluster:
        yield cluster


def test_extraction_survives_a_killed_worker(tmp_path, gate, cluster):
    places = [
        write_team(tmp_path / "early", 10),
        commit(tmp_path / "gate", {"a.py": "import middle"}),
        commit(tmp_path / "late", {"a.py": "import last"}).as_uri(),
    ]
    address = cluster.scheduler_address
    command = [TRAINER, "extract", *places, "--out", tmp_path / "corpus", "--scheduler", address]
    with subprocess.Popen(command) as run:
        try:
            worker = gate.held_worker()
            assert worker in {nanny.pid for nanny in cluster.workers.values()}
            os.kill(worker, signal.SIGKILL)
        finally:
            gate.open()
    assert run.returncode == 0
    extract(*places, out=tmp_path / "local")
    assert read_corpus(tmp_path / "corpus", "python") == read_corpus(tmp_path / "local", "python")
    assert len(read_corpus(tmp_path / "corpus", "python").files) == 22


def test_counting_survives_a_killed_worker(tmp_path, cluster):
    planted = PlantedCorpus(tmp_path)
    for number in range(40):
        planted.file(f"repo{number % 4}", "a", "b.c", *["fatal"] * (number == 25))
    table = planted.write().corpus / "python/files.parquet"
    pq.write_table(pq.read_table(table), table, row_group_size=4)
    files = FileSelection(table, partial(top_module_after_one_death, tmp_path / "died"))
    with start_workers(scheduler=cluster.scheduler_address) as workers:
        by_file = pairs_by_file(files, ["a", "b", "fatal"], workers)
        by_project = pairs_by_row(count_reuse(files, workers).users, workers)
    assert (tmp_path / "died").exists()
    assert by_file.together.toarray().tolist() == [[0, 40, 1], [40, 0, 1], [1, 1, 0]]
    assert by_project.together.toarray().tolist() == [[0, 4, 1], [4, 0, 1], [1, 1, 0]]

    result = train(
        "stats", planted.corpus, "--out", tmp_path, "--scheduler", cluster.scheduler_address
    )
    assert "Files with two or more of them: 40" in result.stdout, result.stderr
