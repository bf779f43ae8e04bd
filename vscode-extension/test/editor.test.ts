import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import * as path from "node:path";
import { after, afterEach, before, test } from "node:test";
import { Editor, eventually, write } from "./editor";

const CELLS = ["%matplotlib inline\nimport torch", "# model"].map((source) => ({
  cell_type: "code",
  source,
  metadata: {},
  outputs: [],
}));

const FILES = {
  "notes/model.ipynb": JSON.stringify({ cells: CELLS, metadata: {}, nbformat: 4 }),
  "analysis/requirements.txt": "pandas\n",
  "analysis/report.py": 'import pandas as pd\n\n\nsales = pd.read_csv("sales.csv")\n',
  "scraper/requirements.txt": "requests  # for the feed\n",
  "scraper/scrape.py": 'import requests\n\npage = BeautifulSoup(requests.get(url).text, "lxml")\n',
  "api/package.json": '{\n  "dependencies": {\n    "express": "^5.1.0"\n  }\n}\n',
  "api/node_modules/express/package.json": '{"name": "express", "version": "5.1.0"}',
  "api/server.ts":
    'import express from "express";\n\n\nconst app = express();\napp.listen(3000);\n',
};

let editor: Editor;

before(async () => {
  editor = await Editor.start(FILES);
});
afterEach(async (context) => {
  await editor.screenshot(`after ${context.name}`);
  await editor.page.keyboard.press("Escape");
});
after(() => editor.stop());

function type(text: string): Promise<void> {
  return editor.page.keyboard.type(text, { delay: 30 });
}

function textMatches(pattern: RegExp): Promise<void> {
  return eventually(async () => {
    assert.match(await editor.text(), pattern);
  });
}

function amongTheFirst(count: number, ...libraries: string[]): Promise<void> {
  return eventually(async () => {
    const first = (await editor.completions.allInnerTexts()).slice(0, count);
    for (const library of libraries) assert.ok(first.includes(library), first.join(", "));
  });
}

test("an import is completed in its usual form", async () => {
  await editor.open("analysis/report.py");
  await editor.goTo(2, 1);
  await type("import ");
  await amongTheFirst(8, "numpy", "matplotlib", "sklearn");
  await editor.screenshot("completion");
  await type("nump");
  await amongTheFirst(1, "numpy");
  await editor.page.keyboard.press("Enter");
  await textMatches(/^import pandas as pd\nimport numpy as np\n/);
});

test("a hover gives the evidence", async () => {
  await editor.goTo(1, 10);
  await editor.command("Show or Focus Hover");
  await eventually(async () => {
    const hover = await editor.page.locator(".monaco-hover:visible").innerText();
    assert.match(hover, /numpy.*\d+%/s);
  });
});

test("the light bulb adds a related import", async () => {
  await editor.goTo(1, 10);
  await editor.applyAction(/^Import /, "related");
  await eventually(async () => {
    assert.equal((await editor.text()).match(/^(import|from) /gm)?.length, 3);
  });
});

test("one fix imports a missing name and declares its package", async () => {
  await editor.open("scraper/scrape.py");
  await editor.goTo(3, 12);
  await editor.applyAction(/beautifulsoup4/, "missing name");
  await textMatches(/^from bs4 import BeautifulSoup$/m);
  await editor.command("File: Save All Files");
  await eventually(() => {
    const manifest = readFileSync(path.join(editor.folder, "scraper/requirements.txt"), "utf8");
    assert.match(manifest, /^requests {2}# for the feed\nbeautifulsoup4\S*\n$/);
  });
});

test("a manifest has warnings and completion", async () => {
  await editor.open("scraper/requirements.txt");
  await editor.page.keyboard.press("Control+End");
  await type("matplotlob\nlxm");
  await amongTheFirst(1, "lxml");
  await editor.page.locator(".squiggly-warning, .squiggly-error").first().waitFor();
});

test("suggestions lead the list beside TypeScript's own", async () => {
  await editor.open("api/server.ts");
  // The built-in service is up once it has marked the import, which has no types.
  await editor.page.locator(".squiggly-error, .squiggly-hint").first().waitFor();
  await editor.goTo(2, 1);
  await type('import cors from "');
  await amongTheFirst(1, "cors");
  await editor.screenshot("typescript");
  await editor.page.keyboard.press("Enter");
  await textMatches(/^import cors from "cors";?$/m);
});

test("a notebook's cell has the other cells as context", async () => {
  await editor.page.keyboard.press("Control+P");
  await editor.choose("notes/model.ipynb", "model.ipynb");
  await editor.page
    .locator(".notebook-editor .view-line, .notebookOverlay .view-line", { hasText: "model" })
    .click();
  await editor.page.keyboard.press("End");
  await type("\nimport ");
  await amongTheFirst(10, "torchvision");
});

test("an untitled buffer is served after a restart", async () => {
  await editor.command("Alongside: Restart Server");
  await editor.page.keyboard.press("Control+Alt+N");
  await editor.page.locator(".tab.active", { hasText: "Untitled" }).waitFor();
  await editor.command("Change Language Mode");
  await editor.choose("python", "Python");
  await editor.status("is running").waitFor();
  await type("import torch\nimport ");
  await amongTheFirst(10, "numpy");
});

test("a server that is not found is explained", async () => {
  write(editor.folder, { ".vscode/settings.json": '{"alongside.serverPath": "no-such-command"}' });
  await editor.status("is not running").waitFor();
  const message = await editor.page.locator(".notification-toast").first().innerText();
  assert.match(message, /cannot run "no-such-command"/);
  await editor.screenshot("missing server");
  write(editor.folder, { ".vscode/settings.json": "{}" });
  await editor.status("is running").waitFor();
});
