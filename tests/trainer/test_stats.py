"""Co-occurrence counts, and the report that `alongside-train stats` makes of them."""

import base64
import re
from collections import Counter
from itertools import permutations

import pyarrow as pa
import pyarrow.parquet as pq
from hypothesis import given, settings
from hypothesis import strategies as st
from support.corpus import PlantedCorpus
from support.extraction import top_module, train

from alongside.ecosystems import language_named
from alongside_trainer.corpus.cooccurrence import (
    FileSelection,
    count_reuse,
    pairs_by_file,
    pairs_by_row,
)
from alongside_trainer.corpus.workers import start_workers
from alongside_trainer.papers.corpus_report.statistics import measure

FILE = st.tuples(
    st.sampled_from(["one", "two", "three"]),
    st.sampled_from(["main", "other"]),
    st.sampled_from(["train", "train", "valid"]),
    st.lists(st.sampled_from(["a", "a.x", "b", "c.y", "d", ".relative"])),
)


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.lists(FILE, max_size=20), st.integers(1, 8))
def test_counts_equal_plain_counting_however_rows_are_grouped(tmp_path_factory, rows, group_size):
    planted = PlantedCorpus(tmp_path_factory.mktemp("counts"))
    by_file, by_project = [], {}
    for repo, project, split, imports in rows:
        planted.file(repo, *imports, project=project, split=split)
        if split == "train":
            by_file.append({module.partition(".")[0] for module in imports} - {""})
            by_project.setdefault((repo, project), set()).update(by_file[-1])
    table = planted.write().corpus / "python/files.parquet"
    pq.write_table(pq.read_table(table), table, row_group_size=group_size)

    files = FileSelection(table, top_module, ("train",))
    with start_workers(1) as workers:
        reuse = count_reuse(files, workers)
        found = pairs_by_file(files, reuse.names, workers), pairs_by_row(reuse.users, workers)
    for pairs, contexts in zip(found, (by_file, by_project.values()), strict=True):
        counts = pairs.together.todok().items()
        assert {(reuse.names[a], reuse.names[b]): count for (a, b), count in counts} == Counter(
            pair for context in contexts for pair in permutations(context, 2)
        )
        assert Counter(dict(enumerate(pairs.context_sizes))) == Counter(map(len, contexts))
    users = {(repo, name) for (repo, _), names in by_project.items() for name in names}
    assert dict(zip(reuse.names, reuse.repositories, strict=True)) == Counter(n for _, n in users)
    assert list(reuse.projects) == sorted(reuse.projects, reverse=True)


def test_a_planted_zipf_law_is_found(tmp_path):
    planted = PlantedCorpus(tmp_path)
    for repo in range(1, 1001):
        planted.file(f"repo{repo}", *(f"lib{rank}" for rank in range(1, 301) if repo % rank == 0))
    with start_workers(1) as workers:
        found = measure(planted.write().corpus, language_named("python"), workers)
    assert -1.05 < found.zipf_exponent < -0.95
    assert found.classes.tolist() == [0, 0, 200, 90, 10]
    assert found.relevant == 90


def test_the_report_has_every_plot_for_a_corpus_of_one_file(tmp_path):
    planted = PlantedCorpus(tmp_path)
    planted.file("only", "flask")
    PlantedCorpus(tmp_path, "javascript").write()
    result = train("stats", planted.write().corpus, "--out", tmp_path / "a.html", "--jobs", "1")
    assert (result.returncode, result.stderr) == (0, "")
    assert "Most popular: flask" in result.stdout
    pictures = dict(re.findall(r'alt="(.*?)" src=".*?,(.*?)"', (tmp_path / "a.html").read_text()))
    wanted = "Zipf curve", "Popularity classes", "Context sizes", "Co-occurrence by file"
    assert {*wanted, "Co-occurrence by project"} <= pictures.keys()
    assert all(base64.b64decode(data).startswith(b"\x89PNG") for data in pictures.values())


def test_a_missing_or_misshapen_corpus_gets_a_message(tmp_path):
    arguments = "stats", tmp_path, "--out", tmp_path / "a.html", "--jobs", "1"
    assert "needs imports in python/files.parquet" in train(*arguments).stderr
    (tmp_path / "python").mkdir()
    pq.write_table(pa.table({"imports": ["flask"]}), tmp_path / "python/files.parquet")
    assert "with the columns repo, project, split, imports" in train(*arguments).stderr
    assert not (tmp_path / "a.html").exists()
