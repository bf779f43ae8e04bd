/** The side view, the search, the map and the models. */

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import * as path from "node:path";
import type { Locator } from "playwright-core";
import { type Editor, exactly, isShown } from "./support/editor";
import { script, SCRIPTS, write } from "./support/files";
import { PICKER, picture, SIDE_BAR } from "./support/pictures";
import { scenario } from "./support/scenario";
import { eventually, insist } from "./support/waiting";

const files = {
  "pyproject.toml": '[project]\nname = "shop"\ndependencies = [\n    "pandas",\n]\n',
  "uv.lock": "",
  "app.py": "from flask import Flask\n\napp = Flask(__name__)\n",
  "report.py": 'import pandas as pd\n\nsales = pd.read_csv("sales.csv")\nprint(sales.describe())\n',
};
// Few enough that every row is in view, where the editor draws it.
const settings = { "alongside.viewSuggestions": 4 };

function section(editor: Editor, title: string): Locator {
  const heading = editor.page.locator(".pane-header .title", { hasText: title });
  return editor.page.locator(".sidebar .pane").filter({ has: heading });
}

function row(editor: Editor, title: string, library: string): Locator {
  const name = editor.page.locator(".label-name", { hasText: exactly(library) });
  return section(editor, title).locator(".monaco-list-row").filter({ has: name });
}

/** Opens the view, and gives the file's best suggestion, whichever the model makes it. */
async function openView(editor: Editor): Promise<string> {
  await editor.open("report.py");
  await editor.sees(editor.status("is running"));
  await editor.command("View: Show Alongside");
  // No manifest has it, so the project's files have been read, and the ranking is final.
  await editor.sees(row(editor, "Context", "flask"));
  const best = section(editor, "For This File").locator('[aria-level="2"] .label-name').first();
  await editor.sees(best);
  return best.innerText();
}

/** Selecting a row offers its actions. */
async function act(editor: Editor, library: string, action: string): Promise<void> {
  await insist(
    `the actions of ${library}`,
    () => row(editor, "For This File", library).locator(".label-name").click(),
    () => isShown(editor.item(action)),
  );
  await editor.choose(action);
}

scenario(
  "the side view gives reasons, and imports by keyboard",
  { files, settings },
  async (editor) => {
    const { keyboard } = editor.page;
    const best = await openView(editor);
    await editor.sees(
      row(editor, "For This File", best).locator(".label-description", { hasText: /\w/ }),
    );
    await editor.sees(section(editor, "For This Project").locator('[aria-level="2"]'));
    await picture(editor, "side-view", SIDE_BAR);
    await insist(
      "the row's actions",
      async () => {
        await editor.command("Alongside: Focus on For This File View");
        await editor.sees(section(editor, "For This File").locator(".monaco-list:focus"));
        for (const key of ["Home", "ArrowDown", "Enter"]) await keyboard.press(key);
      },
      () => isShown(editor.item("Add Import").and(editor.page.locator(".focused"))),
    );
    await picture(editor, "actions");
    await keyboard.press("Enter");
    await editor.hasText(new RegExp(`^(import|from) ${best}\\b`, "m"));
    await editor.sees(row(editor, "Context", best));
    await editor.misses(row(editor, "For This File", best));
  },
);

scenario("what-if changes the suggestions, and is undone", { files, settings }, async (editor) => {
  const best = await openView(editor);
  const rows = section(editor, "For This File").locator(".monaco-list-row");
  const before = await rows.allInnerTexts();
  const box = row(editor, "Context", "pandas").getByRole("checkbox");
  await eventually("switching pandas off", () => box.uncheck());
  await editor.sees(section(editor, "For This File").getByText("(what if)"));
  await eventually("other suggestions", async () => {
    assert.notDeepEqual(await rows.allInnerTexts(), before);
  });
  await editor.command("Alongside: What If: Add a Library to the Context");
  await editor.search("torch");
  await editor.choose("torch");
  await editor.sees(row(editor, "Context", "torch"));
  await editor.sees(section(editor, "For This File").getByText("torch"));
  await picture(editor, "what if");
  await editor.command("Alongside: Reset the Context");
  await editor.misses(row(editor, "Context", "torch"));
  await editor.sees(row(editor, "For This File", best));
});

scenario("feedback outlasts the window, and is undone", { files, settings }, async (editor) => {
  const best = await openView(editor);
  await act(editor, best, "Never Suggest");
  await editor.notice(/will not be suggested again/);
  await editor.misses(row(editor, "For This File", best));

  await editor.load();
  assert.notEqual(await openView(editor), best, "The dismissed library came back.");
  await editor.command("Alongside: Focus on Feedback View");
  const dismissed = row(editor, "Feedback", best);
  await editor.sees(dismissed);
  await picture(editor, "feedback");
  await eventually("undoing", async () => {
    await dismissed.hover();
    await dismissed.getByRole("button", { name: "Undo Feedback" }).click();
  });
  await editor.sees(row(editor, "For This File", best));
});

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

/** A section is about `subject` and has suggestions, which rest on a library in `text`. */
async function showsContext(editor: Editor, title: string, subject: string, text: string) {
  await editor.command(`Alongside: Focus on ${title} View`);
  const heading = editor.page.locator(".pane-header .description", { hasText: exactly(subject) });
  await editor.sees(section(editor, title).filter({ has: heading }).locator('[aria-level="2"]'));
  await eventually(`the context of ${subject}`, async () => {
    const library = await section(editor, "Context").locator(".label-name").first().innerText();
    const name = String(library.toLowerCase().split(".").at(-1));
    assert.ok(text.toLowerCase().includes(name), `The context has ${library}.`);
  });
}

const OTHER_LANGUAGES = {
  "App.java": "import com.google.gson.Gson;\n\nclass App {}\n",
  "App.cs": "using Newtonsoft.Json;\n\nclass App {}\n",
  "app.php": "<?php\n\nuse Monolog\\Logger;\n",
  "app.rb": 'require "nokogiri"\n',
};

scenario("Java, C#, PHP and Ruby are served", { files: OTHER_LANGUAGES }, async (editor) => {
  for (const [file, text] of Object.entries(OTHER_LANGUAGES)) {
    await editor.open(file);
    await showsContext(editor, "For This File", file, text);
  }
});

const MANIFESTS = {
  "api/pom.xml": `<project><dependencies><dependency>
    <groupId>com.google.code.gson</groupId><artifactId>gson</artifactId>
  </dependency></dependencies></project>`,
  "app/build.gradle.kts":
    'dependencies {\n  implementation("com.squareup.okhttp3:okhttp:4.12.0")\n}',
  "desk/Desk.csproj": `<Project Sdk="Microsoft.NET.Sdk"><ItemGroup>
    <PackageReference Include="Serilog" Version="4.0.0" />
  </ItemGroup></Project>`,
  "etl/pyproject.toml": '[project]\nname = "etl"\ndependencies = ["polars"]',
  "jobs/Gemfile": 'gem "sidekiq"',
  "site/composer.json": '{"require": {"monolog/monolog": "^3.0"}}',
  "web/package.json": '{"dependencies": {"express": "^5.1.0"}}',
};

scenario(
  "each language's manifest is served, in any folder",
  { files: MANIFESTS },
  async (editor) => {
    for (const [file, text] of Object.entries(MANIFESTS)) {
      await editor.open(file);
      await editor.sees(editor.status("is running"));
      await showsContext(editor, "For This Project", path.dirname(file), text);
    }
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
  await editor.picker.locator("input[type=text]").fill(published);
  await editor.page.keyboard.press("Enter");
  await editor.notice(/python model/);

  await editor.command("Alongside: Manage Models");
  await editor.sees(editor.item("Python").filter({ hasText: published }));
  await picture(editor, "models");
  await editor.choose("Python");
  await editor.choose("Go Back to the Shipped Model");
  await editor.page.getByRole("button", { name: "Delete" }).click();
  await editor.notice(/shipped one/);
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
