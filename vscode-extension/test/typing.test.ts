/** The same keys give the same text with Alongside as without it. */

import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import * as path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type Editor, first } from "./support/editor";
import { type Files, write } from "./support/files";
import { WITH_PEER } from "./support/peer";
import { scenario } from "./support/scenario";

const settings = { "editor.acceptSuggestionOnEnter": "on" };

/** A file, with `$0` for the cursor, and the keys to type there. */
type Block = readonly [file: string, text: string, keys: string];

const PYTHON: Block[] = [
  [
    "a.py",
    "import pandas\n$0",
    "import os\nimport re\nimport utils\nimport torch\nimport pandas\n",
  ],
  ["requirements.txt", "pandas\n$0", "flask\nredis\nnumpy>=2\n"],
  ["pyproject.toml", "[project]\ndependencies = [\n    $0\n]\n", '"pandas>=2", \n"httpx",\n'],
];
const JAVASCRIPT: Block[] = [
  ["a.ts", "$0", 'import p from "path";\nimport r from "react"\nimport "./b";\n'],
  ["package.json", '{\n  "dependencies": {\n    $0\n  }\n}\n', '"react": "19",\n"zod": "4"\n'],
];
const OTHERS: Block[] = [
  ["A.java", "$0", "import java.util.List;\nimport org.slf4j.Logger;\n"],
  ["build.gradle", "dependencies {\n    $0\n}\n", "implementation 'junit:junit:4.13'\n"],
  [
    "pom.xml",
    "<project>\n<dependencies>\n$0\n</dependencies>\n</project>\n",
    "<dependency>\n<artifactId>gson</artifactId>\n",
  ],
  ["A.cs", "$0", "using System;\nusing Serilog;\n"],
  [
    "A.csproj",
    "<Project>\n<ItemGroup>\n$0\n</ItemGroup>\n</Project>\n",
    '<PackageReference Include="Moq" />\n',
  ],
  ["a.php", "<?php\n$0", "use Monolog\\Logger;\nuse App\\User;\n"],
  ["composer.json", '{\n  "require": {\n    $0\n  }\n}\n', '"twig/twig": "3"\n'],
  ["a.rb", "$0", 'require "json"\nrequire "rack"\n'],
  ["Gemfile", 'source "https://example.com"\n$0', 'gem "rails"\ngem "pg"\n'],
];
// No line ends in a word that ty completes, or Enter would race with ty's own rows.
const BESIDE_TY: Block[] = [
  ["a.py", "$0", "import numpy\nimport pandas\nimport requests\nimport torch\nimport flask\n"],
];

/** The longest wait between two keys in each run, which has a folder of its own. */
const RUNS = { off: 0, instant: 0, quick: 40, steady: 150 };

function filesOf(blocks: Block[]): Files {
  return Object.fromEntries(
    Object.keys(RUNS).flatMap((run): [string, string][] => [
      [`${run}/utils.py`, "\n"],
      [`${run}/b.ts`, "export {};\n"],
      ...blocks.map(([file, text]): [string, string] => [`${run}/${file}`, text.replace("$0", "")]),
    ]),
  );
}

/** Types each block in one run's folder. Returns the saved texts. */
async function typeBlocks(editor: Editor, blocks: Block[], run: keyof typeof RUNS) {
  const saved: Files = {};
  let seed = 1;
  for (const [file, text, keys] of blocks) {
    const above = text.slice(0, text.indexOf("$0")).split("\n");
    await editor.open(`${run}/${file}`, above.length, (above.at(-1)?.length ?? 0) + 1);
    for (const key of keys) {
      await editor.page.keyboard.type(key);
      seed = (seed * 48271) % 2147483647;
      if (RUNS[run]) await sleep(seed % (RUNS[run] + 1));
    }
    saved[file] = await editor.save(`${run}/${file}`);
  }
  return saved;
}

/** The extension adds nothing to the editor while its server is held back. */
async function compare(editor: Editor, blocks: Block[], runs: (keyof typeof RUNS)[]) {
  write(editor.host.home, { hold: "" });
  const off = await typeBlocks(editor, blocks, "off");
  rmSync(path.join(editor.host.home, "hold"));
  await editor.sees(editor.status("is running"));
  for (const run of runs) assert.deepEqual(await typeBlocks(editor, blocks, run), off, run);
}

const ALL = [...PYTHON, ...JAVASCRIPT, ...OTHERS];

scenario("typing is the same in each language", { files: filesOf(ALL), settings }, (editor) =>
  compare(editor, ALL, ["instant", "steady"]),
);

scenario(
  "typing is the same beside Python's main server",
  { files: { ...filesOf(BESIDE_TY), "search.py": "\n" }, settings, profile: WITH_PEER },
  async (editor) => {
    await compare(editor, BESIDE_TY, ["instant", "quick", "steady"]);
    const { keyboard } = editor.page;
    await keyboard.type("import ");
    await editor.lists((labels) => labels.length > 0);
    await keyboard.type("unitt");
    await editor.lists(first(1, "unittest"));

    await keyboard.press("Escape");
    await keyboard.type("\nimport s");
    await editor.lists(first(12, "secrets"));
    await keyboard.type("ea");
    const labels = await editor.lists(first(12, "seaborn"));
    assert.equal(labels[0], "search");
    // ty's rows are still filtered at each key, however late our answer is.
    await whileStalled(editor, () => keyboard.type("born\n"));
    await editor.hasText(/^import seaborn\n$/m);
  },
);

async function whileStalled(editor: Editor, act: () => Promise<void>): Promise<void> {
  const server = Number(editor.host.servers().at(-1));
  process.kill(server, "SIGSTOP");
  try {
    await act();
  } finally {
    process.kill(server, "SIGCONT");
  }
}

const PICKING = {
  "a.py": "import pandas\r\n\r\n",
  "pyproject.toml": '[project]\ndependencies = [\n    "pandas",\n    \n]\n',
  "package.json": '{\n  "dependencies": {\n    "express": "^5.1.0",\n    \n  }\n}\n',
};

scenario(
  "a row is taken only for the letters that it was offered for",
  { files: PICKING, settings: { ...settings, "editor.suggest.showWords": true } },
  async (editor) => {
    const { keyboard } = editor.page;
    await editor.open("a.py", 2);
    await editor.complete("import req", first(1, "requests"));
    await whileStalled(editor, () => keyboard.type("_own\n"));
    await editor.complete("import nump", first(1, "numpy"));
    await keyboard.type("\n\n");
    await editor.complete("import seabo", first(1, "seaborn"));
    await keyboard.press("Tab");
    await keyboard.type("\nimport pandas\n", { delay: 100 });
    const imports = ["pandas", "req_own", "numpy as np", "seaborn as sns", "pandas"];
    const lines = imports.map((name) => `import ${name}\r\n`);
    assert.equal(await editor.save("a.py"), `${lines.join("")}\r\n`);

    // Inside quotes the editor itself opens no list for a letter.
    await editor.open("pyproject.toml", 4, 5);
    await keyboard.type('"');
    await editor.lists((labels) => labels.length > 0);
    await keyboard.type("flask");
    await editor.lists((labels) => labels.length === 0);
    await keyboard.type("-cor");
    await editor.lists(first(1, "flask-cors"));
    await keyboard.type("\n");
    await keyboard.press("End");
    await keyboard.type('\n"matplo');
    await editor.lists(first(1, "matplotlib"));
    await editor.complete("t", first(1, "matplotlib"));
    await keyboard.press("Tab");
    assert.match(
      await editor.save("pyproject.toml"),
      /\[\n {4}"pandas",\n {4}"flask-cors[^"]*",\n {4}"matplotlib[^"]*",?\n\]/,
    );

    await editor.open("package.json", 4, 5);
    await keyboard.type('"');
    await editor.lists(first(8, "cors"));
    await editor.complete("helme", first(1, "helmet"));
    await keyboard.type("\n");
    await keyboard.press("End");
    await editor.complete('\n"morga', first(1, "morgan"));
    await keyboard.type("\n");
    const saved = JSON.parse(await editor.save("package.json")) as { dependencies: object };
    assert.deepEqual(Object.keys(saved.dependencies), ["express", "helmet", "morgan"]);
  },
);

const APP = {
  "package.json": '{"dependencies": {"express": "^5.1.0"}}\n',
  "tsconfig.json":
    '{"compilerOptions": {"jsx": "preserve", "paths": {"components/*": ["./src/components/*"]}}}',
  "node_modules/express/package.json": '{"name": "express", "version": "5.1.0"}',
  "src/components/Button.tsx": "export default function Button() {}\n",
  "src/server.ts": 'import express from "express";\n\n\nconst app: number = "";\n',
};

scenario("TypeScript's own rows keep their lead", { files: APP, settings }, async (editor) => {
  const { keyboard } = editor.page;
  const startLine = async (keys: string) => {
    await keyboard.press("Shift+Escape");
    await keyboard.press("End");
    await keyboard.press("Shift+Home");
    await keyboard.press("Backspace");
    await keyboard.type(keys, { delay: 60 });
  };
  await editor.open("src/server.ts", 2);
  await editor.sees(editor.status("is running"));
  // TypeScript has read the project once it marks the wrong type.
  await editor.sees(editor.page.locator(".squiggly-error"));

  await keyboard.type("import ");
  await editor.lists(first(12, "cors"));
  await keyboard.type("Butt", { delay: 60 });
  await editor.lists(first(1, "Button"));

  await startLine('import x from "comp');
  const aliased = await editor.lists(first(12, "compression"));
  assert.match(aliased[0] ?? "", /^components/);

  await startLine('import x from "expr');
  const installed = await editor.lists((labels) => labels.length > 1);
  assert.equal(installed.lastIndexOf("express"), 0, installed.join());

  await startLine('import x from "vit');
  await editor.lists(first(3, "vite"));
  await keyboard.type("e");
  await editor.lists((labels) => labels.length === 0);
  await keyboard.type("s");
  await editor.lists(first(1, "vitest"));

  // The editor has a snippet of this name.
  await startLine('import x from "ctor');
  await sleep(1000);
  await keyboard.type("\n");
  await editor.hasText(/^import x from "ctor"?\n"?$/m);

  await startLine("import cors from ");
  await editor.complete('"cor', first(1, "cors"));
  await keyboard.type("\n");
  await editor.hasText(/^import cors from "cors";?$/m);
});
