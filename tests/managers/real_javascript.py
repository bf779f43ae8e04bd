"""npm, pnpm, Bun and Deno install from package.json, out of a registry on this computer."""

import hashlib
import io
import json
import tarfile
from contextlib import contextmanager
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from managers.judging import CRLF, MARKED, Case, judged_by, run, versions_in
from support.files import write_files
from support.projects import project_at

NEW = "lodash"


@cache
def tarball(name, version):
    manifest, packed = json.dumps({"name": name, "version": version}).encode(), io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as archive:
        entry = tarfile.TarInfo("package/package.json")
        entry.size = len(manifest)
        archive.addfile(entry, io.BytesIO(manifest))
    return packed.getvalue()


class Registry(BaseHTTPRequestHandler):
    """It has an empty package of any name, in each of its server's `versions`."""

    def do_GET(self):
        name, _, file = self.path[1:].partition("/-/")
        if file:
            body = tarball(name, file.removesuffix(".tgz"))
        else:
            versions = {each: self.release(name, each) for each in self.server.versions}
            tags = {"latest": self.server.versions[-1]}
            body = json.dumps({"name": name, "dist-tags": tags, "versions": versions}).encode()
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def release(self, name, version):
        dist = {
            "tarball": f"http://{self.headers['Host']}/{name}/-/{version}.tgz",
            "shasum": hashlib.sha1(tarball(name, version)).hexdigest(),
        }
        return {"name": name, "version": version, "dist": dist}

    def log_message(self, *arguments):
        pass


@contextmanager
def registry(versions):
    with ThreadingHTTPServer(("127.0.0.1", 0), Registry) as server:
        server.versions = [version for version in versions if version.count(".") == 2]
        Thread(target=server.serve_forever, args=(0.01,)).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


def install(folder, *command):
    with registry(versions_in(folder)) as address:
        run(
            folder,
            *command,
            NPM_CONFIG_REGISTRY=address,
            NPM_CONFIG_UPDATE_NOTIFIER="false",
            NPM_CONFIG_AUDIT="false",
            DENO_NO_UPDATE_CHECK="1",
            DO_NOT_TRACK="1",
        )


def installed_by(*command):
    """Return a reader that lists what the importer can load after the command."""

    def read(folder):
        [importer] = folder.rglob("a.js")
        install(folder, *command)
        homes = (home for home in importer.parents[::-1] if home.is_relative_to(folder))
        paths = (path for home in homes for path in home.glob("node_modules/[a-z]*/package.json"))
        found = {path.parent.name: json.loads(path.read_text("utf-8-sig")) for path in paths}
        return [f"{name} {manifest['version']}" for name, manifest in found.items()]

    return read


def package_json(name="shop", **fields):
    manifest = {"name": name, "version": "1.0.0", "dependencies": {"ms": "^1.0.0"}} | fields
    return json.dumps(manifest, indent=2)


def single(version="*", text="", **fields):
    return {"package.json": text or package_json(**fields)}, "a.js", version


def member(files, version):
    return files | {"web/package.json": package_json("web")}, "web/a.js", version


def cases(projects):
    return {
        f"{name}, {'development' if dev else 'runtime'}": Case(
            files, importer, NEW, dev, (f"{NEW} {version}",)
        )
        for name, (files, importer, version) in projects.items()
        for dev in (False, True)
    }


OLD = {NEW: "~3.10.0"}
COMMON = {
    "one list": single(),
    "odd spacing": single(text='{"devDependencies" :{ },\n\t"dependencies":{"ms" : "1.0.0"\n}}'),
}
MEMBER = {"a member": member({"package.json": package_json(workspaces=["web"])}, "*")}

test_npm = judged_by(
    installed_by("npm", "install"),
    cases(
        COMMON
        | MEMBER
        | {
            "an override": single("3.10.0", overrides=OLD),
            "an override of one major": single("4.17.20", overrides={f"{NEW}@4": "4.17.20"}),
            "a nested override": single("3.10.0", overrides={NEW: {".": "3.10.0", "a": "1"}}),
        }
    ),
    MARKED,
)


def pnpm_member(settings, version):
    files = {"package.json": package_json(), "pnpm-workspace.yaml": f"packages: [web]\n{settings}"}
    return member(files, version)


test_pnpm = judged_by(
    installed_by("pnpm", "install"),
    cases(
        COMMON
        | {
            "the catalog": pnpm_member(f"catalog:\n  {NEW}: ~3.10.0\n", "3.10.0"),
            "a named catalog": pnpm_member(f"catalogs:\n  old:\n    '{NEW}': ~3.10.0\n", "3.10.0"),
            "an override": pnpm_member(f"overrides:\n  {NEW}: 3.10.0\n", "3.10.0"),
        }
    ),
    MARKED,
)


def bun_member(**fields):
    return member({"package.json": package_json(**fields), "bunfig.toml": ""}, "3.10.0")


test_bun = judged_by(
    installed_by("bun", "install"),
    cases(
        COMMON
        | MEMBER
        | {
            "the catalog": bun_member(workspaces={"packages": ["web"], "catalog": OLD}),
            "a named catalog": bun_member(workspaces=["web"], catalogs={"old": OLD}),
        }
    ),
    MARKED,
)

test_deno = judged_by(installed_by("deno", "install"), cases(COMMON | MEMBER), CRLF)


PNPM = {"pnpm-workspace.yaml": "packages: [web, own]\n"}


@pytest.mark.parametrize("wanted", ["^1.0.0", "^2.0.0"])
@pytest.mark.parametrize(
    ("manager", "settings"),
    [
        ("npm", {}),
        ("bun", {"bunfig.toml": ""}),
        ("pnpm", PNPM),
        ("pnpm", PNPM | {".npmrc": "link-workspace-packages=true\n"}),
    ],
)
def test_whether_a_member_stands_for_the_public_package(tmp_path, manager, settings, wanted):
    files = {
        "package.json": package_json(workspaces=["web", "own"]),
        "own/package.json": package_json(NEW),
        "web/package.json": package_json("web", dependencies={NEW: wanted}),
        ".git/HEAD": "",
    }
    folder = write_files(tmp_path / "shop", files | settings)
    expected = project_at(folder / "web/a.js").links_member(NEW)
    install(folder, manager, "install")
    loaded = run(folder / "web", "node", "-p", f"require.resolve('{NEW}/package.json')")
    assert loaded.strip().endswith("/own/package.json") == expected
