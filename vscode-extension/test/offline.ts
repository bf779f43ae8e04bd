/** The offline packages as they are shipped. `make offline-test` builds them and runs this. */

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import * as path from "node:path";
import { after, before, test } from "node:test";
import { platforms, pythons } from "../src/setup/platforms.json";
import { first } from "./support/editor";
import { SCRIPTS } from "./support/files";
import { Index } from "./support/index";
import { scenario } from "./support/scenario";

let index: Index;
before(async () => (index = await Index.start()));
after(() => {
  index.stop();
});

scenario(
  "the offline package sets itself up, and asks no index",
  {
    files: { "report.py": "import pandas as pd\n" },
    profile: () => ({ clean: true, env: index.env, vsix: "alongside-linux-x64.vsix" }),
  },
  async (editor) => {
    await editor.open("report.py", 2);
    await editor.notice(/Alongside is ready/);
    await editor.open("report.py", 2);
    await editor.complete("import ", first(8, "numpy"));
    assert.equal(index.requests, 0);
  },
);

for (const platform of ["linux-x64", "win32-x64"] as const) {
  test(`the package for ${platform} has all that each Python needs`, (context) => {
    const folder = mkdtempSync(path.join(tmpdir(), "alongside-offline-"));
    context.after(() => {
      rmSync(folder, { recursive: true });
    });
    execFileSync(`${SCRIPTS}/python`, [
      "-m",
      "zipfile",
      "-e",
      `alongside-${platform}.vsix`,
      folder,
    ]);
    const wheels = path.join(folder, "extension/dist/wheels");
    assert.ok(readdirSync(wheels).some((name) => name.startsWith("alongside-")));
    for (const python of pythons) {
      const pins = execFileSync(
        "../.tools/offline/bin/uv",
        [
          ...["pip", "compile", "-", "--no-config", "--no-index", "--find-links", wheels],
          ...["--python-platform", platforms[platform].triple, "--python-version", python],
        ],
        { input: "alongside[mcp]", encoding: "utf8", stdio: "pipe" },
      );
      assert.match(pins, /^numpy==/m);
    }
  });
}
