"""Hugging Face's addresses and tokens, beside `huggingface_hub`. No request leaves loopback."""

import base64

import pytest
from huggingface_hub import hf_hub_url
from huggingface_hub.utils import parse_hf_uri
from support.files import write_files

from alongside.distribution.sources import source_named
from alongside.model.pack import PackError

INDEX = "/acme/packs/resolve/main/index.json"


@pytest.fixture(autouse=True)
def hub(site, monkeypatch):
    monkeypatch.setenv("HF_ENDPOINT", site.address)
    return site


def fetch(source):
    return b"".join(source_named(source).chunks("index.json", 60))


def redirect(target):
    return lambda handler: handler.answer(307, Location=target)


@pytest.mark.parametrize(
    "source",
    [
        "hf://acme/packs@refs/pr/1",
        "hf://acme/packs@refs/pr/12/web team",
        "hf://acme/packs@refs/convert/parquet/web",
        "hf://acme/packs@feature%2Fnew/100%",
        "hf://acme/packs/web@2",
        "hf://models/acme/packs",
        "hf://datasets/acme/packs@v2/web/index.json",
        "hf://spaces/acme/packs",
        "{hub}/acme/packs/blob/main/index.json",
        "{hub}/acme/packs/raw/v2/web%20team/index.json",
        "{hub}/acme/packs/tree/refs%2Fpr%2F1/web",
        "{hub}/datasets/acme/packs/tree/refs/pr/1",
        "https://huggingface.co/acme/packs/resolve/main/index.json?download=true",
        "hf.co/acme/packs",
    ],
)
def test_an_address_means_what_it_does_to_the_library(hub, source):
    source = source.format(hub=hub.address)
    uri = parse_hf_uri(source, endpoint=hub.address)
    expected = hf_hub_url(
        uri.id,
        "index.json",
        subfolder=uri.path_in_repo.removesuffix("index.json").strip("/"),
        repo_type=uri.type,
        revision=uri.revision,
        endpoint=hub.address,
    )
    assert f"{source_named(source).folder.geturl()}/index.json" == expected


def test_the_token_is_looked_for_in_the_librarys_order(hub, tmp_path, monkeypatch):
    hub.files[INDEX] = b""
    files = "a/.cache/huggingface/token", "b/huggingface/token", "c/token", "d"
    write_files(tmp_path, {name: f"{name[0]}\r\n" for name in files})
    monkeypatch.delenv("HF_TOKEN_PATH")
    for name, value, sent in (
        ("HOME", tmp_path / "a", "Bearer a"),
        ("XDG_CACHE_HOME", tmp_path / "b", "Bearer b"),
        ("HF_HOME", "~/../c", "Bearer c"),
        ("HF_TOKEN_PATH", "$HOME/../d", "Bearer d"),
        ("HUGGING_FACE_HUB_TOKEN", "e", "Bearer e"),
        ("HF_TOKEN", " f\n", "Bearer f"),
        ("HF_HUB_DISABLE_IMPLICIT_TOKEN", "yes", None),
    ):
        monkeypatch.setenv(name, str(value))
        fetch("hf://acme/packs")
        assert hub.seen[-1] == (INDEX, sent)


def test_redirects_keep_the_token_on_the_hub_and_netrc_out(hub, start_site, tmp_path, monkeypatch):
    monkeypatch.setenv("HF_TOKEN", "made-up")
    write_files(tmp_path, {"netrc": "machine 127.0.0.1 login ann password hunter2\n"})
    storage = start_site()
    hub.files |= {INDEX: redirect("/cached"), "/cached": redirect(f"{storage.address}/a")}
    storage.files |= {"/a": redirect("/b"), "/b": b"found"}
    assert fetch("hf://acme/packs") == b"found"
    assert [sent for _, sent in hub.seen] == ["Bearer made-up"] * 2
    assert [sent for _, sent in storage.seen] == [None] * 2


def test_a_password_in_the_address_outranks_netrc(start_site, tmp_path):
    write_files(tmp_path, {"netrc": "machine 127.0.0.1 login bob password other\n"})
    site = start_site()
    site.files |= {"/index.json": redirect("/moved"), "/moved": b"found"}
    assert fetch(site.address.replace("//", "//ann:hunter2@")) == b"found"
    assert {sent for _, sent in site.seen} == {f"Basic {base64.b64encode(b'ann:hunter2').decode()}"}


def test_a_signed_redirect_is_not_shown(hub):
    hub.files[INDEX] = redirect("s3://127.0.0.1/blob?signature=hunter2")
    with pytest.raises(PackError, match="s3://") as refusal:
        fetch("hf://acme/packs")
    assert "hunter2" not in str(refusal.value)
