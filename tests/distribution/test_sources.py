"""The kinds of source, and the ways to reach them. Each server here is the test's own."""

import base64
import ssl

import pytest
import trustme

from alongside.distribution.sources import source_named
from alongside.model.pack import PackError


def fetch(source):
    return b"".join(source_named(source).chunks("index.json", 60))


@pytest.mark.parametrize("ending", ["/packs", "/packs/", "/packs/index.json", "/packs#top "])
def test_address(site, ending):
    site.files["/packs/index.json"] = b"found"
    assert fetch(site.address + ending) == b"found"
    assert source_named(site.address + ending).name == f"{site.address}/packs"


@pytest.mark.parametrize("name", ["my packs", "./my packs/", "my packs/index.json", "~/my packs"])
def test_folder(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    for variable in "HOME", "USERPROFILE":
        monkeypatch.setenv(variable, str(tmp_path))
    with pytest.raises(PackError, match=r"no file .*index\.json"):
        fetch(name)
    (tmp_path / "my packs").mkdir()
    (tmp_path / "my packs" / "index.json").write_bytes(b"found")
    assert fetch(name) == b"found"


@pytest.mark.parametrize(
    "text", ["", " ", "ftp://127.0.0.1", "http://", "http://[", "http://127.0.0.1:x", "hf://acme"]
)
def test_no_source(text):
    with pytest.raises(PackError, match=r"address|OWNER/NAME"):
        source_named(text)


def test_secrets_are_sent_and_never_shown(site):
    address = site.address.replace("//", "//ann:hunter2@") + "/packs?signature=abc"
    with pytest.raises(PackError) as refusal:
        fetch(address)
    assert str(refusal.value).startswith(f"cannot fetch {site.address}/packs/index.json: ")
    assert source_named(address).name == f"{site.address}/packs"
    password = base64.b64encode(b"ann:hunter2").decode()
    assert site.seen == [("/packs/index.json?signature=abc", f"Basic {password}")]


def test_netrc_and_no_token_for_a_plain_server(site, tmp_path, monkeypatch):
    monkeypatch.setenv("HF_TOKEN", "made-up")
    site.files["/index.json"] = b""
    fetch(site.address)
    (tmp_path / "netrc").write_text("machine 127.0.0.1 login ann password hunter2\n")
    fetch(site.address)
    assert [sent and sent.split()[0] for _, sent in site.seen] == [None, "Basic"]


def test_proxy(site, start_site, monkeypatch):
    proxy = start_site()
    proxy.files["/index.json"], site.files["/index.json"] = b"by proxy", b"direct"
    monkeypatch.setenv("http_proxy", proxy.address)
    assert fetch(site.address) == b"by proxy"
    assert proxy.seen == [(f"{site.address}/index.json", None)]
    monkeypatch.setenv("https_proxy", proxy.address)
    with pytest.raises(PackError, match=r"the proxy could not be used: .*501"):
        fetch(site.address.replace("http", "https"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    assert fetch(site.address) == b"direct"


def test_https(site, start_site, tmp_path, monkeypatch):
    authority, tls = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    secure = start_site(tls)
    secure.files["/index.json"] = b"found"
    with pytest.raises(PackError, match=r"certificate verify failed.*REQUESTS_CA_BUNDLE"):
        fetch(secure.address)
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(tmp_path / "authority.pem"))
    assert fetch(secure.address) == b"found"

    secure.files["/index.json"] = lambda handler: handler.answer(302, Location=site.address)
    with pytest.raises(PackError, match="redirects to an unencrypted address"):
        fetch(secure.address)
    assert site.seen == []


@pytest.fixture
def hub(site, monkeypatch):
    """Stands in for Hugging Face."""
    monkeypatch.setenv("HF_ENDPOINT", site.address)
    return site


@pytest.mark.parametrize(
    ("source", "folder"),
    [
        ("hf://acme/packs", "main"),
        ("hf://acme/packs@v2/", "v2"),
        ("hf://acme/packs@refs%2Fpr%2F1/web team", "refs%2Fpr%2F1/web%20team"),
        ("{hub}/acme/packs", "main"),
        ("{hub}/acme/packs/tree/v2/web", "v2/web"),
        ("{hub}/acme/packs/resolve/v2", "v2"),
    ],
)
def test_repository(hub, source, folder):
    hub.files[f"/acme/packs/resolve/{folder}/index.json"] = b"found"
    assert fetch(source.format(hub=hub.address)) == b"found"


def test_private_repository_keeps_its_token_from_the_storage(hub, start_site, monkeypatch):
    storage = start_site()
    storage.files["/blob"] = b"found"
    hub.files["/acme/packs/resolve/main/index.json"] = lambda handler: handler.answer(
        302 if handler.headers["Authorization"] == "Bearer made-up" else 401,
        Location=f"{storage.address}/blob",
    )
    with pytest.raises(PackError, match=r"hf://acme/packs/index.json: .*401.*HF_TOKEN"):
        fetch("hf://acme/packs")
    monkeypatch.setenv("HF_TOKEN", "made-up\n")
    assert fetch("hf://acme/packs") == b"found"
    assert storage.seen == [("/blob", None)]
