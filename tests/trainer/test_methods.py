"""What every method must do on every device, through the real command and the server's model."""

import os
import signal
import socket
import subprocess
import sys

import numpy as np
import pytest
import torch
from support.devices import DEVICES
from support.extraction import TRAINER
from support.stacks import STACKS, plant_stacks

from alongside.model.model import Model
from alongside.model.model_input import ModelInput
from alongside.model.validation import read_checked_pack
from alongside.source.imports import FileUsage, Import

METHODS = {
    "encoder": ["--steps", "50"],
    "import2vec": ["--relevant-reuse", "2", "--relevant-share", "1"],
}
ONE_THREAD = {"OMP_NUM_THREADS": "1"}


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    return plant_stacks(tmp_path_factory.mktemp("stacks")).write().corpus


def arguments(corpus, out, method, device="cpu"):
    return ["fit", corpus, "--out", out, "--method", method, "--device", device, *METHODS[method]]


def run(*command, **environment):
    environment = os.environ | ONE_THREAD | environment
    result = subprocess.run(command, capture_output=True, encoding="utf-8", env=environment)
    assert result.returncode == 0, result.stderr
    return result


@pytest.fixture(scope="module")
def fitted(corpus):
    def fitted(method, device="cpu"):
        out = corpus.with_name(f"{method}-{device}.pack")
        if not out.exists():
            run(TRAINER, *arguments(corpus, out, method, device), PYTHONHASHSEED="1")
        return out

    return fitted


@pytest.fixture(params=[(m, d) for m in METHODS for d in DEVICES], ids="-".join)
def model(request, fitted):
    return Model(read_checked_pack(fitted(*request.param)))


def best(model, scores, count):
    return {model.catalogue.names[library] for library in np.argsort(-scores)[:count]}


def assert_finds_stacks(model):
    for first, second, *rest in STACKS.values():
        importing = ModelInput(FileUsage((Import("os"), Import(first), Import(second))))
        declaring = ModelInput(FileUsage(), declared=frozenset((first, second)))
        assert best(model, model.next_imports(importing), 3) == set(rest)
        assert best(model, model.discoveries(importing), 3) == set(rest)
        assert best(model, model.next_dependencies(declaring), 3) == set(rest)


def test_finds_the_rest_of_a_stack(model):
    assert_finds_stacks(model)


def test_never_offers_what_is_standard_or_imported(model):
    scores = model.next_imports(ModelInput(FileUsage((Import("flask"),))))
    withheld = {model.catalogue.names[library] for library in np.flatnonzero(scores == -np.inf)}
    assert withheld == {"os", "flask"}


def test_finds_a_missing_name(model):
    first, *_ = model.imports_for("PandasThing", ModelInput(FileUsage((Import("numpy"),))))
    assert first.statement == Import("pandas", "PandasThing")


def test_companions_are_of_the_same_stack(model):
    companions = model.companions(model.catalogue.id_of("click"))
    assert {model.catalogue.names[other] for other, _ in companions} == set(STACKS["tool"][1:])
    assert all(0 < evidence.together <= evidence.total <= 10 for _, evidence in companions)


def test_same_seed_gives_same_bytes(corpus, fitted, tmp_path):
    """The encoder's turn comes in the test of resuming."""
    run(TRAINER, *arguments(corpus, tmp_path / "again", "import2vec"), PYTHONHASHSEED="2")
    assert (tmp_path / "again").read_bytes() == fitted("import2vec").read_bytes()


def test_killed_run_resumes_and_gives_same_bytes(corpus, fitted, tmp_path):
    out = tmp_path / "team.pack"
    out.write_bytes(b"an earlier pack")
    command = [TRAINER, *arguments(corpus, out, "encoder")]
    environment = os.environ | ONE_THREAD | {"PYTHONHASHSEED": "2"}
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env=environment) as process:
        next(line for line in process.stderr if line.startswith("fold 2 of 4: done"))
        process.kill()
    assert out.read_bytes() == b"an earlier pack"

    log = run(*command, PYTHONHASHSEED="3").stderr
    for finished in "catalogue and encoder", "fold 1 of 4", "fold 2 of 4":
        assert f"{finished}: taken from its checkpoint" in log
    assert out.read_bytes() == fitted("encoder").read_bytes()
    assert list(tmp_path.iterdir()) == [out]


def test_jobs_give_the_same_bytes(corpus, fitted, tmp_path):
    log = run(TRAINER, *arguments(corpus, tmp_path / "team.pack", "encoder"), "--jobs", "2").stderr
    assert all(f"fold {n} of 4: done" in log for n in range(1, 5))
    assert (tmp_path / "team.pack").read_bytes() == fitted("encoder").read_bytes()
    assert [path.name for path in tmp_path.iterdir()] == ["team.pack"]


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C cannot be sent to one process")
def test_ctrl_c_does_not_wait_for_jobs(corpus, tmp_path):
    endless = "--steps", "10000000", "--jobs", "2", "--checkpoint-every", "1"
    command = [TRAINER, *arguments(corpus, tmp_path / "team.pack", "encoder"), *endless]
    environment = os.environ | ONE_THREAD
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env=environment) as process:
        try:
            next(line for line in process.stderr if line.startswith("encoder: step"))
            process.send_signal(signal.SIGINT)
            assert "Traceback" not in process.communicate(timeout=30)[1]
        finally:
            process.kill()
    assert process.returncode == 130


def torchrun(processes, *words):
    with socket.create_server(("127.0.0.1", 0)) as server:
        port = server.getsockname()[1]
    loopback = next(name for _, name in socket.if_nameindex() if name[:2] == "lo")
    return run(
        *(sys.executable, "-m", "torch.distributed.run", "--nproc-per-node", str(processes)),
        *("--master-addr", "127.0.0.1", "--master-port", str(port), "--local-addr", "127.0.0.1"),
        *("-m", "alongside_trainer", *words),
        GLOO_SOCKET_IFNAME=loopback,
        NCCL_SOCKET_IFNAME=loopback,
    )


@pytest.mark.parametrize("device", DEVICES)
def test_under_torchrun(corpus, tmp_path, device):
    processes = 2 if device == "cpu" else min(2, torch.cuda.device_count())
    result = torchrun(processes, *arguments(corpus, tmp_path / "team.pack", "encoder", device))
    assert result.stdout.count("Wrote") == 1
    assert f"on {device}{', in 2 processes' * (processes == 2)}." in result.stdout
    assert [path.name for path in tmp_path.iterdir()] == ["team.pack"]
    assert_finds_stacks(Model(read_checked_pack(tmp_path / "team.pack")))
