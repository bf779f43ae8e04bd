// Makes alongside.vsix from dist/, where `make` has put the wheels of the server and of pip.
// With platforms as arguments (or "all"), makes instead an offline package for each of them.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import * as fs from "node:fs";
import * as path from "node:path";
import process from "node:process";
import { createVSIX } from "@vscode/vsce";

const WHEELS = "dist/wheels";
const TOOLS = "../.tools/offline/bin";
const { pythons, platforms } = readJson("src/setup/platforms.json");
const [server, pip] = ["alongside-", "pip-"].map((start) =>
  fs.readdirSync(WHEELS).find((file) => file.startsWith(start)),
);

function readJson(file) {
  return JSON.parse(fs.readFileSync(file, "utf8"));
}

/** An extension's page can only show pictures from the web. The walkthrough has its own copies. */
function preparePages() {
  const page = fs.readFileSync("README.md", "utf8");
  const address = process.env.IMAGES_URL;
  const picture = /^(!\[.*\])\(\.\.\/docs\/images\/(.*)\)\n\n/gm;
  fs.writeFileSync("dist/README.md", page.replace(picture, address ? `$1(${address}/$2)\n\n` : ""));
  fs.rmSync("dist/images", { recursive: true, force: true });
  for (const { media } of readJson("package.json").contributes.walkthroughs[0].steps) {
    for (const file of Object.values(media.image)) {
      fs.cpSync(path.join("../docs/images", path.basename(file)), file);
    }
  }
}

/** pip would judge markers such as `sys_platform` by this machine, so uv chooses the versions. */
function downloadDependencies({ triple, tag }, python) {
  const pins = execFileSync(`${TOOLS}/uv`, [
    ...["pip", "compile", "../pyproject.toml", "--quiet", "--no-header", "--no-annotate"],
    ...["--extra", "mcp"],
    ...["--python-platform", triple, "--python-version", python, "--only-binary", ":all:"],
  ]);
  execFileSync(`${TOOLS}/pip`, [
    ...["download", "-qq", "--no-deps", "--only-binary", ":all:", "--dest", WHEELS],
    ...["--python-version", python, ...tagsUpTo(tag).flatMap((each) => ["--platform", each])],
    ...String(pins).trim().split("\n"),
  ]);
}

/** pip knows that a Mac takes older wheels, but has to be told of each older glibc. */
function tagsUpTo(tag) {
  const [, newest, processor] = /^manylinux_2_(\d+)_(.*)/.exec(tag) ?? [];
  if (!newest) return [tag];
  const older = Array.from({ length: newest }, (_, n) => `manylinux_2_${n + 1}_${processor}`);
  return [...older, `manylinux2014_${processor}`];
}

async function pack(target) {
  for (const file of fs.readdirSync(WHEELS)) {
    if (file !== server && file !== pip) fs.rmSync(path.join(WHEELS, file));
  }
  const carried = target ? pythons : [];
  for (const python of carried) downloadDependencies(platforms[target], python);
  const hash = createHash("sha256").update(fs.readFileSync(path.join(WHEELS, server)));
  const bundle = { id: hash.digest("hex").slice(0, 8), server, pip, pythons: carried };
  fs.writeFileSync(path.join(WHEELS, "bundle.json"), JSON.stringify(bundle));
  await createVSIX({
    packagePath: target ? `alongside-${target}.vsix` : "alongside.vsix",
    readmePath: "dist/README.md",
    target,
    dependencies: false,
    allowMissingRepository: true,
  });
}

const asked = process.argv.slice(2);
const targets = asked.includes("all") ? Object.keys(platforms) : asked;
if (targets.some((target) => !(target in platforms))) {
  throw new Error(`The platforms are ${Object.keys(platforms).join(", ")}.`);
}
preparePages();
for (const target of targets.length ? targets : [undefined]) await pack(target);
