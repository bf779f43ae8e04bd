"""A second run into the same corpus, after a whole run or a killed one."""

import os
import re
import shutil
import subprocess

import psutil
import pytest
from support.corpus import PlantedCorpus
from support.extraction import TRAINER, Gate, commit, extract, modules, train, write_team
from support.files import write_files

from alongside_trainer.corpus.tables import read_corpus


@pytest.mark.skipif(os.name != "posix", reason="the gate is a shell script")
def test_a_killed_run_resumes_with_nothing_lost_or_doubled(tmp_path):
    places = write_team(tmp_path / "team", 12), commit(tmp_path / "gate", {"a.py": "import last"})
    corpus, gate = tmp_path / "corpus", Gate(tmp_path / "bin")
    command = [TRAINER, "extract", *places, "--out", corpus, "--jobs", "2"]
    with subprocess.Popen(command, env=os.environ | {"PATH": gate.path}) as first:
        try:
            worker = psutil.Process(gate.held_worker())
            assert worker.ppid() == first.pid
            assert "another extraction" in train("extract", *places, "--out", corpus).stderr
        finally:
            first.kill()
            first.wait()
            gate.open()
    # An orphan that nobody reaps stays as a zombie.
    assert not psutil.wait_procs([worker], timeout=1)[1] or worker.status() == psutil.STATUS_ZOMBIE

    counts = re.search(r"(\d+) new, 0 changed, (\d+) read", extract(*places, out=corpus).stdout)
    assert int(counts[1]) >= 1
    assert int(counts[2]) >= 7
    extract(*places, out=tmp_path / "whole")
    assert read_corpus(corpus, "python") == read_corpus(tmp_path / "whole", "python")
    assert len(read_corpus(corpus, "python").files) == 25


def test_a_later_run_adds_and_updates_but_never_loses(tmp_path):
    corpus = tmp_path / "corpus"
    names = "stays", "changes", "empties", "vanishes"
    write_files(tmp_path / "code", {f"{name}/a.py": f"import {name}_lib" for name in names})
    extract(tmp_path / "code", out=corpus)
    shutil.rmtree(tmp_path / "code/vanishes")
    (tmp_path / "code/empties/a.py").unlink()
    later = {
        "changes/a.py": "import other",
        "a_copy/a.py": "import stays_lib",
        "web/a.js": "import 'vue'",
    }
    write_files(tmp_path / "code", later)

    result = extract(tmp_path / "code", out=corpus)
    assert modules(corpus) == {name: [[f"{name}_lib"]] for name in names} | {"changes": [["other"]]}
    assert modules(corpus, "javascript") == {"web": [["vue"]]}
    assert "2 new, 1 changed, 1 read before" in result.stdout
    assert "Replaced the rows of changes." in result.stdout
    assert "earlier rows are kept" in result.stderr


@pytest.mark.parametrize("has_journal", [False, True])
def test_tables_from_elsewhere_are_not_overwritten(tmp_path, has_journal):
    planted, team = PlantedCorpus(tmp_path), write_team(tmp_path / "team", 1)
    if has_journal:
        extract(team, out=planted.corpus)
    planted.file("precious", "numpy")
    planted.write()
    result = train("extract", team, "--out", planted.corpus)
    assert result.returncode == 2
    assert "would be lost" in result.stderr
    assert modules(planted.corpus) == {"precious#main": [["numpy"]]}
