"""The real command pulls over HTTPS, from a plain server and from one that behaves as the Hub."""

import hashlib
import re
import ssl
import subprocess
import sys
from functools import partial

import pytest
import trustme
from support.command import answer, run
from support.packs import with_private

COMMIT = "1f" * 20
TOKEN = "made-up"


@pytest.fixture
def start_secure_site(start_site, tmp_path, monkeypatch):
    authority, tls = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    for variable in "REQUESTS_CA_BUNDLE", "SSL_CERT_FILE":
        monkeypatch.setenv(variable, str(tmp_path / "authority.pem"))
    return partial(start_site, tls)


@pytest.fixture
def hub(start_secure_site, monkeypatch):
    """The private repository acme/packs. A large file is in storage, behind a signed address."""
    hub, storage = start_secure_site(), start_secure_site()
    hub.storage = storage

    def serve(path, status, content=b"", **headers):
        def respond(handler):
            if handler.headers["Authorization"] == f"Bearer {TOKEN}":
                handler.answer(status, content, X_Repo_Commit=COMMIT, **headers)
            else:
                handler.answer(401, X_Error_Code="RepoNotFound")

        hub.files[path] = respond

    storage.publish(with_private("flask"))
    for name, content in storage.files.items():
        path, digest = f"/acme/packs/resolve/main{name}", hashlib.sha256(content).hexdigest()
        if name.endswith(".pack"):
            signed = f"{storage.address}{name}?Signature=hunter2"
            serve(path, 302, Location=signed, X_Linked_Etag=digest, X_Linked_Size=len(content))
        else:
            cached = f"/api/resolve-cache/models/acme/packs/{COMMIT}{name}"
            serve(path, 307, Location=f"{cached}?etag={digest}")
            serve(cached, 200, content, ETag=f'"{digest}"')
        serve(path.replace("/main/", "/v9/"), 404, X_Error_Code="RevisionNotFound")
    monkeypatch.setenv("HF_ENDPOINT", hub.address)
    monkeypatch.setenv("HF_TOKEN", TOKEN)
    return hub


def test_over_https(start_secure_site, tmp_path, installed):
    site = start_secure_site()
    site.publish(with_private("flask"), "/packs")
    pull = "models", "pull", "--from", f"{site.address}/packs"
    distrusted = run(*pull, cwd=tmp_path, REQUESTS_CA_BUNDLE="", SSL_CERT_FILE="")
    assert "certificate verify failed" in distrusted.stderr
    assert not installed.exists()
    assert [change["changed"] for change in answer(*pull, cwd=tmp_path)] == [True]
    assert installed.read_bytes() == with_private("flask")


def test_the_hubs_own_client_takes_the_mock_for_the_hub(hub, tmp_path, monkeypatch):
    script = (
        "import sys, huggingface_hub as hub\n"
        "for name in sys.argv[1:]: hub.hf_hub_download('acme/packs', name, local_dir='.')"
    )
    names = [name.lstrip("/") for name in hub.storage.files]
    monkeypatch.setenv("HF_HOME", str(tmp_path / "hf"))
    monkeypatch.setenv("HF_HUB_DISABLE_TELEMETRY", "1")
    subprocess.run([sys.executable, "-c", script, *names], cwd=tmp_path, check=True)
    assert [(tmp_path / name).read_bytes() for name in names] == [*hub.storage.files.values()]


def test_from_the_hub(hub, tmp_path, installed):
    pull = "models", "pull", "--from", "hf://acme/packs"
    assert run(*pull, cwd=tmp_path).stdout == "Installed the python model from hf://acme/packs.\n"
    assert installed.read_bytes() == with_private("flask")
    assert "is up to date" in run(*pull, cwd=tmp_path).stdout
    assert [token for _, token in hub.storage.seen] == [None]


@pytest.mark.parametrize(
    ("source", "token", "message"),
    [("hf://acme/packs", "expired", r"401.*HF_TOKEN"), ("hf://acme/packs@v9", TOKEN, r"@v9.*404")],
)
def test_the_hubs_refusal_is_explained(hub, tmp_path, installed, source, token, message):
    refused = run("models", "pull", "--from", source, cwd=tmp_path, HF_TOKEN=token)
    assert refused.returncode != 0
    assert re.search(message, refused.stderr)
    assert not installed.exists()
