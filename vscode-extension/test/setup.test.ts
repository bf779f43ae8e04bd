/** The set-up, with real Pythons and real pip but no editor. */

import assert from "node:assert/strict";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import * as path from "node:path";
import { test, type TestContext } from "node:test";
import { type Machine, meanings } from "../src/machine";
import { run } from "../src/run";
import { type Bundle, PrivateEnvironment, serverIn } from "../src/setup/environment";
import { pythonPaths } from "../src/setup/python";
import { type Files, PYTHON, script, write } from "./support/files";
import { DEPENDENCIES, Index } from "./support/index";

const WHEELS = path.resolve("dist/wheels");

/** A home with an awkward name, whose PATH holds just `programs`. */
async function prepare(context: TestContext, programs: Files, { offline = false } = {}) {
  const home = fs.mkdtempSync(path.join(tmpdir(), "alongside Zoë & co "));
  const index = await Index.start();
  context.after(() => {
    index.stop();
    fs.rmSync(home, { recursive: true });
  });
  const [bin, wheels, storage] = [`${home}/bin`, `${home}/wheels`, `${home}/storage`];
  write(bin, programs);
  const bundle = JSON.parse(fs.readFileSync(`${WHEELS}/bundle.json`, "utf8")) as Bundle;
  bundle.pythons = offline ? ["3.11", "3.12"] : [];
  if (offline) fs.cpSync(DEPENDENCIES, wheels, { recursive: true });
  fs.cpSync(WHEELS, wheels, { recursive: true });
  write(wheels, { "bundle.json": JSON.stringify(bundle) });
  fs.mkdirSync(storage);
  const machine: Machine = { platform: "linux", home, env: { PATH: bin, ...index.env } };
  const options = { machine, signal: new AbortController().signal };
  return { bin, storage, index, options, environment: new PrivateEnvironment(wheels, storage) };
}

test("an offline package needs no index, and passes over Pythons that do not suit", async (context) => {
  const programs = {
    python3: script("echo 3.9"),
    python: script("exit 127"),
    "python3.13": PYTHON,
  };
  const { environment, options, index, storage } = await prepare(context, programs, {
    offline: true,
  });
  assert.equal(await environment.find(options), undefined);
  const server = await environment.create("", options);
  assert.match(await run([...server, "suggest", "--with", "torch"], options), /torchvision/);
  assert.equal(index.requests, 0);
  assert.deepEqual(await environment.find(options), server);

  const folder = path.join(storage, String(fs.readdirSync(storage)[0]));
  fs.rmSync(server[0]);
  assert.equal(await environment.find(options), undefined, "Its Python has gone.");
  await environment.removeUnused();
  assert.ok(fs.existsSync(folder), "Another window may still use it.");
  fs.utimesSync(folder, 0, 0);
  await environment.removeUnused();
  assert.deepEqual(fs.readdirSync(storage), []);
});

test("a Python that does not suit is explained", async (context) => {
  const { environment, options, bin } = await prepare(context, { old: script("echo 3.9") });
  await assert.rejects(
    environment.create("old", options),
    /3\.11 or later, and "old" is Python 3\.9/,
  );
  await assert.rejects(environment.create(`${bin}/none`, options), /none" cannot be run/);
  const windows = { ...options, machine: { ...options.machine, platform: "win32" as const } };
  await assert.rejects(environment.create("", windows), /found none\. Install it with "winget/);
});

test("an index without the dependencies is explained, and nothing is left", async (context) => {
  const { environment, options, index, storage } = await prepare(context, { python: PYTHON });
  index.mood = "empty";
  await assert.rejects(environment.create("python", options), /were not found for Python 3\./);
  assert.deepEqual(fs.readdirSync(storage), []);
});

test("Windows has its own paths", () => {
  const env = { PATH: '.;"C:\\Program Files\\Tools";;relative', LOCALAPPDATA: "D:\\Local" };
  const machine: Machine = { platform: "win32", home: "C:\\Users\\Zoë", env };
  assert.deepEqual(meanings(machine, "alongside"), [
    "C:\\Program Files\\Tools\\alongside.exe",
    "C:\\Users\\Zoë\\.local\\bin\\alongside.exe",
  ]);
  assert.deepEqual(meanings(machine, "~/tools/a.EXE"), ["C:\\Users\\Zoë\\tools\\a.EXE"]);
  assert.deepEqual(meanings(machine, "\\\\host\\share\\a"), ["\\\\host\\share\\a.exe"]);
  assert.equal(serverIn(machine, "C:\\store")[0], "C:\\store\\Scripts\\python.exe");
  assert.ok(pythonPaths(machine).includes("D:\\Local\\Programs\\Python\\Python313\\python.exe"));
});

test("macOS has Homebrew's Python, and Apple's is left alone", () => {
  const paths = pythonPaths({ platform: "darwin", home: "/Users/zoe", env: { PATH: "/usr/bin" } });
  assert.ok(paths.includes("/opt/homebrew/bin/python3"));
  assert.ok(!paths.includes("/usr/bin/python3"));
});

test("a relative command never leads into the open folder", () => {
  const machine: Machine = { platform: "linux", home: "/home/zoe", env: { PATH: ".:bin" } };
  assert.deepEqual(meanings(machine, "alongside"), ["/home/zoe/.local/bin/alongside"]);
  assert.deepEqual(meanings(machine, "./run"), ["/home/zoe/run"]);
});
