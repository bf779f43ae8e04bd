/** Completion, hover and fixes, as they reach the user. */

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import * as path from "node:path";
import { first, isShown } from "./support/editor";
import { WITH_PEER } from "./support/peer";
import { EDITOR, picture } from "./support/pictures";
import { scenario } from "./support/scenario";
import { eventually, insist } from "./support/waiting";

const ANALYSIS = {
  "requirements.txt": "pandas\n",
  "report.py": 'import pandas as pd\n\n\nresults = pd.read_csv("results.csv")\n',
};

scenario(
  "an import is completed, explained and joined by another",
  { files: ANALYSIS },
  async (editor) => {
    const { keyboard } = editor.page;
    await editor.open("report.py", 2);
    await editor.complete("import ", first(8, "numpy"));
    await picture(editor, "completion", EDITOR);
    await editor.complete("nump", first(1, "numpy"));
    await keyboard.press("Tab");
    await editor.hasText(/^import pandas as pd\nimport numpy as np\n/);

    await editor.open("report.py", 1, 10);
    await insist(
      "the hover",
      () => editor.command("Show or Focus Hover"),
      () => isShown(editor.page.locator(".monaco-hover", { hasText: "pandas" })),
    );
    const hover = editor.page.locator(".monaco-hover-content", { hasText: "pandas" });
    const hidden = await hover.evaluate((each) => each.scrollHeight - each.clientHeight);
    assert.equal(hidden, 0, "The hover must be scrolled.");
    await picture(editor, "hover", EDITOR);

    await editor.open("report.py", 1, 10);
    await editor.applyFix(/^Import /);
    await editor.hasText(/(^(import|from) .*\n+){3}/m);
  },
);

const SCRAPER = {
  "requirements.txt": "requests  # for the feed\n",
  "scrape.py": 'import requests\n\npage = BeautifulSoup(requests.get(url).text, "lxml")\n',
};

scenario(
  "one fix imports and declares, and the manifest is saved with the file",
  { files: SCRAPER },
  async (editor) => {
    const manifest = () => readFileSync(path.join(editor.folder, "requirements.txt"), "utf8");
    await editor.open("scrape.py", 3, 12);
    await editor.applyFix(/beautifulsoup4/);
    await editor.hasText(/^from bs4 import BeautifulSoup$/m);
    await editor.sees(editor.page.locator(".tab.dirty", { hasText: "requirements.txt" }));
    assert.equal(manifest(), SCRAPER["requirements.txt"]);
    await editor.save("scrape.py");
    await eventually("the manifest", () => {
      assert.match(manifest(), /^requests {2}# for the feed$/m);
      assert.match(manifest(), /^beautifulsoup4\S*$/m);
    });

    await editor.page.keyboard.press("Control+z");
    await editor.hasText(/^import requests\n\npage/);
    await editor.open("scrape.py");
    await editor.save("scrape.py");
    await eventually("the manifest as it was", () => {
      assert.equal(manifest(), SCRAPER["requirements.txt"]);
    });
  },
);

const MISTYPED = { "requirements.txt": "requests\nmatplotlob\n" };

scenario("a manifest has warnings and completion", { files: MISTYPED }, async (editor) => {
  await editor.open("requirements.txt", 3);
  await editor.sees(editor.page.locator(".squiggly-warning, .squiggly-error"));
  await editor.complete("lxm", first(5, "lxml"));
});

const INCLUDING = {
  "pyproject.toml":
    '[project]\nname = "shop"\ndynamic = ["dependencies"]\n\n' +
    '[tool.setuptools.dynamic]\ndependencies = {file = ["deps.list"]}\n',
  "deps.list": "requests\n",
  "scrape.py": SCRAPER["scrape.py"],
};

scenario(
  "an included file is read as it is in the editor",
  { files: INCLUDING },
  async (editor) => {
    await editor.open("deps.list");
    await editor.page.keyboard.type("# Not saved yet.\nmatplotlob>=3\n");
    await editor.sees(editor.page.locator(".squiggly-warning, .squiggly-error"));
    await editor.open("scrape.py", 3, 12);
    await editor.applyFix(/beautifulsoup4/);
    await editor.hasText(/^from bs4 import BeautifulSoup$/m);
    await editor.open("deps.list");
    await editor.hasText(/^# Not saved yet\.\nbeautifulsoup4\S*\nmatplotlob>=3\nrequests\n$/);
  },
);

const CELLS = ["%matplotlib inline\nimport torch", "# model"].map((source) => ({
  cell_type: "code",
  source,
  metadata: {},
  outputs: [],
}));
const NOTES = { "model.ipynb": JSON.stringify({ cells: CELLS, metadata: {}, nbformat: 4 }) };

scenario("a notebook's cell has the other cells as context", { files: NOTES }, async (editor) => {
  const { page } = editor;
  const cell = page.locator(".notebookOverlay .monaco-editor", { hasText: "model" });
  await insist(
    "the notebook",
    () => page.locator(".explorer-item", { hasText: "model.ipynb" }).click(),
    () => isShown(cell),
  );
  await eventually("the cell", async () => {
    await cell.locator(".view-line").click();
    await isShown(cell.and(page.locator(".focused")));
  });
  await page.keyboard.press("End");
  await editor.complete("\nimport ", first(10, "torchvision"));
  await editor.command("View: Show Alongside");
  await editor.sees(page.locator(".sidebar .monaco-list-row", { hasText: /^torch\s*this file/ }));
});

scenario(
  "it is quiet beside Python's main server",
  { files: ANALYSIS, profile: WITH_PEER },
  async (editor) => {
    await editor.open("report.py", 5);
    await editor.sees(editor.status("is running"));
    // Outside an import the list is the main server's alone.
    await editor.complete("resu", first(1, "results"));
    await editor.complete("lts = nu", (labels) => labels.length > 0 && !labels.includes("numpy"));
    await editor.open("report.py", 2);
    await editor.complete("import nu", first(12, "numpy", "numbers"));
    await picture(editor, "beside ty");
    await editor.open("report.py", 4, 2);
    await insist(
      "the main server's hover",
      () => editor.command("Show or Focus Hover"),
      () => isShown(editor.page.locator(".monaco-hover", { hasText: "Unknown" })),
    );

    await editor.command("Alongside: Find a Library");
    await editor.search("openpyxl");
    await editor.choose("openpyxl");
    await editor.choose("Install in Terminal");
    const terminal = editor.page.locator(".xterm-rows", { hasText: /install\sopenpyxl/ });
    await editor.sees(terminal);
    assert.doesNotMatch(await terminal.innerText(), /activate/);
  },
);
