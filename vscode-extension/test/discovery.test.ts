/** The search, the map and the models. */

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import * as path from "node:path";
import { script, SCRIPTS, write } from "./support/files";
import { WITH_PEER } from "./support/peer";
import { PICKER, picture } from "./support/pictures";
import { scenario } from "./support/scenario";
import { eventually, insist } from "./support/waiting";

const files = {
  "pyproject.toml": '[project]\nname = "shop"\ndependencies = [\n    "pandas",\n]\n',
  "uv.lock": "",
  "app.py": "from flask import Flask\n\napp = Flask(__name__)\n",
  "report.py": 'import pandas as pd\n\nsales = pd.read_csv("sales.csv")\nprint(sales.describe())\n',
};
scenario("a library is found, compared, declared and installed", { files }, async (editor) => {
  const find = async (action: string) => {
    await editor.open("report.py");
    await editor.command("Alongside: Find a Library");
    await editor.search("openpyxl");
    await editor.choose("openpyxl");
    await editor.choose(action);
  };
  await editor.open("report.py");
  await editor.command("Alongside: Find a Library");
  await editor.search("read excel files");
  await editor.sees(editor.picker.locator(".monaco-list-row", { hasText: /xl|excel/i }));
  await picture(editor, "find", PICKER);

  await find("Show Alternatives");
  await editor.sees(editor.picker.getByText("Alternatives to openpyxl"));
  await editor.sees(editor.picker.locator(".monaco-list-row", { hasText: /xl/i }));

  const ran = path.join(editor.folder, "ran");
  write(editor.host.home, { "bin/uv": script('echo "$@" >> ran') });
  await find("Install in Terminal");
  await editor.sees(editor.page.locator(".xterm-rows", { hasText: /\$\suv\sadd\sopenpyxl/ }));
  await picture(editor, "install");
  assert.ok(!existsSync(ran), "The command was run without Enter.");
  await insist(
    "the command",
    () => editor.page.locator(".xterm-helper-textarea").press("Enter"),
    () => {
      assert.equal(readFileSync(ran, "utf8"), "add openpyxl\n");
    },
  );

  await find("Add Dependency");
  await editor.open("pyproject.toml");
  await editor.hasText(/^ {4}"openpyxl[^"]*",$/m);
});

const BARE = { "main.py": "import yaml\n" };

scenario(
  "with no manifest, the command is explained and can be copied",
  { files: BARE },
  async (editor) => {
    await editor.page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    await editor.open("main.py", 1, 9);
    await editor.applyFix(/^Show the command/);
    await editor.answer(/To install pyyaml, run/, "Copy");
    await eventually("the clipboard", async () => {
      const copied = await editor.page.evaluate(() => navigator.clipboard.readText());
      assert.equal(copied, "python -m pip install pyyaml");
    });

    await editor.command("Alongside: Find a Library");
    await editor.search("openpyxl");
    await editor.choose("openpyxl");
    await editor.choose("Add");
    await editor.hasText(/^(import|from) openpyxl/m);
    await editor.answer(/There is no manifest yet. To install openpyxl/, "Type in Terminal");
    await editor.sees(editor.page.locator(".xterm-rows", { hasText: /pip\sinstall\sopenpyxl/ }));
  },
);

scenario("the map is drawn with the project on it", { files }, async (editor) => {
  await editor.open("report.py");
  await editor.command("View: Toggle Primary Side Bar Visibility");
  await editor.command("Alongside: Show the Map");
  const map = editor.page.frameLocator("iframe.webview").frameLocator("#active-frame");
  await editor.sees(map.locator("canvas"));
  await editor.sees(map.locator("#used button", { hasText: "pandas" }));
  await editor.sees(map.locator("#labels .label.used"));
  await picture(editor, "editor-map");
});

scenario("a model is pulled, and the shipped one is gone back to", { files }, async (editor) => {
  const published = path.join(editor.folder, "published");
  execFileSync(`${SCRIPTS}/alongside-train`, [
    "publish",
    "../models/python/python.pack",
    "--out",
    published,
  ]);
  await editor.command("Alongside: Manage Models");
  await editor.choose("Python");
  await editor.choose("Pull from Your Source");
  await editor.sees(editor.picker.getByText("Where does your team"));
  await editor.picker.locator("input[type=text]").fill(`${published}-mistyped`);
  await editor.page.keyboard.press("Enter");
  await editor.sees(editor.picker.getByText(/That did not work: .*no file/));
  const machineSettings = path.join(editor.host.home, "data/Machine/settings.json");
  assert.doesNotMatch(readFileSync(machineSettings, "utf8"), /mistyped/);
  await editor.picker.locator("input[type=text]").fill(published);
  await editor.page.keyboard.press("Enter");
  await editor.notice(/python model/);

  await editor.command("Alongside: Manage Models");
  await editor.sees(editor.item("Python").filter({ hasText: published }));
  await editor.sees(editor.item("Pull from Your Source").filter({ hasText: published }));
  await editor.sees(editor.item("Pull from Another Source"));
  await picture(editor, "models");
  await editor.choose("Python");
  await editor.choose("Go Back to the Shipped Model");
  await editor.page.getByRole("button", { name: "Delete" }).click();
  await editor.notice(/shipped one/);
});

scenario("a team's outdated pack is mentioned once, and updated", { files }, async (editor) => {
  const env = { ALONGSIDE_HOME: path.join(editor.host.home, "alongside") };
  const source = path.resolve("../tests/stored/source");
  execFileSync(`${SCRIPTS}/alongside`, ["models", "pull", "--from", source], { env });
  await editor.open("report.py");
  const notice = await editor.notice(/has a newer Python model/);
  await notice.locator(".codicon-notifications-clear").click();
  await editor.misses(notice);

  await editor.command("Alongside: Restart Server");
  await editor.command("Alongside: Manage Models");
  await editor.sees(editor.item("Python").filter({ hasText: "The shipped model is newer" }));
  await picture(editor, "outdated");
  await editor.choose("Python");
  await editor.choose("Update");
  await editor.notice(/Moved your private libraries/);
  assert.equal(await notice.count(), 0);
});

const WITH_AGENT = { files, profile: WITH_PEER, settings: { "chat.disableAIFeatures": false } };

scenario("the editor's agent is offered the tools", WITH_AGENT, async (editor) => {
  await editor.open("report.py");
  await editor.sees(editor.status("is running"));
  await editor.command("MCP: List Servers");
  await editor.choose("Alongside");
  await editor.choose("Start Server");
  await editor.sees(editor.page.locator(".part.panel").getByText(/Discovered\s+5\s+tools/));
  await editor.command("Call a Tool");
  await editor.notice(/The tool said: .*pandas/);
});

scenario("the walkthrough shows its pictures", { files }, async (editor) => {
  await editor.command("View: Toggle Primary Side Bar Visibility");
  await editor.command("Welcome: Open Walkthrough...");
  await editor.choose("Get Started with Alongside");
  const shown = editor.page.getByAltText("The completion list after import");
  await eventually("the picture", async () => {
    assert.ok(await shown.evaluate((image: HTMLImageElement) => image.naturalWidth), "No pixels.");
  });
  await picture(editor, "walkthrough");
});
