"""A file that is too long or too slow is read from its head. The clock here is the test's own."""

import gc
from itertools import count
from pathlib import Path

import pytest
from support.sample import SAMPLES, every_language

from alongside.deadline import check_time, with_deadline
from alongside.ecosystems import language_named, parse_manifest
from alongside.limits import LONGEST_FILE
from alongside.source.imports import Import
from alongside.source.source import Style
from alongside.workspace import read_source

PYTHON = language_named("python")


@pytest.fixture
def slow_clock(monkeypatch):
    """Each look at it takes a millisecond."""
    ticks = count()
    monkeypatch.setattr("alongside.deadline.thread_time", lambda: next(ticks) / 1000)


@every_language
def test_a_long_file_keeps_its_imports_and_gets_no_edit(sample):
    short, long = sample.parse(sample.lacking), sample.parse(sample.lacking + "\n" * LONGEST_FILE)
    assert list(long.imports()) == list(short.imports())
    assert short.unbound()
    assert long.unbound() == long.add_imports([Import(sample.wanted, "A")], 0, Style()) == []


def test_a_slow_file_is_read_from_its_head_until_a_large_edit(slow_clock):
    head = "import flask\n" + f"# {'-' * 6000}\nnp.pi\n"
    source = PYTHON.parse(head + "import os\n" * 5000, ".py")
    assert [site.imported.module for site in source.imports()] == ["flask"]
    assert source.cursor(len("import f")).prefix == "f"
    assert not source.takes_imports(0, Style())
    source.update(head)
    assert [use.name for use in source.unbound()] == ["np"]


def test_a_slow_question_gets_the_cautious_answer_until_the_next_edit(slow_clock):
    source = PYTHON.parse("".join(f"a{n}()\n" for n in range(2000)), ".py")
    assert source.unbound() == []
    assert source.binds("np")
    source.update("np.pi")
    assert not source.binds("np")


def test_collecting_garbage_is_not_held_against_a_file(monkeypatch):
    now = [0]
    monkeypatch.setattr("alongside.deadline.thread_time", lambda: now[-1])

    def pass_time(phase="start", details=None):
        if phase == "start" and (details is None or details["generation"] == 2):
            now.append(now[-1] + 10)

    gc.callbacks.append(pass_time)
    try:
        assert with_deadline(lambda: (gc.collect(), check_time()), tuple)
    finally:
        gc.callbacks.remove(pass_time)
    assert now[-1] >= 10
    assert not with_deadline(lambda: (pass_time(), check_time()), tuple)


def test_a_type_parameter_in_a_heap_of_errors():
    source = language_named("javascript").parse("export class p&extends e{@t c<s:y<,a,b=((r", ".ts")
    assert "s" not in [use.name for use in source.unbound()]


def test_a_slow_manifest_is_refused(slow_clock):
    assert "in time" in parse_manifest(Path("Gemfile"), 'gem "a"\n' * 2000).problem


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_files_as_powershell_saves_them(encoding, tmp_path):
    for sample in SAMPLES:
        text = "\ufeff" + sample.whole.replace("\n", "\r\n")
        assert read_source(sample.write(tmp_path, text.encode(encoding))) == text
