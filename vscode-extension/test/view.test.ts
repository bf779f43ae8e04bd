/** The side view. */

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import * as path from "node:path";
import { type Editor, exactly, isShown } from "./support/editor";
import { picture, SIDE_BAR } from "./support/pictures";
import { scenario } from "./support/scenario";
import { View } from "./support/view";
import { eventually, insist } from "./support/waiting";

const files = {
  "pyproject.toml": '[project]\nname = "shop"\ndependencies = [\n    "pandas",\n]\n',
  "uv.lock": "",
  "app.py": "from flask import Flask\n\napp = Flask(__name__)\n",
  "report.py": 'import pandas as pd\n\nsales = pd.read_csv("sales.csv")\nprint(sales.describe())\n',
};

/** Opens the view, and gives the file's best suggestion, whichever the model makes it. */
async function openView(editor: Editor): Promise<[View, string]> {
  const view = new View(editor);
  await editor.open("report.py");
  await view.open();
  // No manifest has it, so the project's files have been read, and the ranking is final.
  await editor.sees(view.row("Context", "flask"));
  const best = view.section("For this file").locator(".title").first();
  await editor.sees(best);
  return [view, await best.innerText()];
}

scenario("a double click adds a library once, and no row moves", { files }, async (editor) => {
  const [view, best] = await openView(editor);
  const positions = () =>
    view.frame
      .locator(".title")
      .evaluateAll((all) => all.map((each) => [each.textContent, each.getBoundingClientRect().y]));
  const before = await positions();
  await view.card(best).locator(".main").dblclick();
  await editor.sees(view.card(best).getByText("Added"));
  assert.deepEqual(await positions(), before);
  const statements = (await editor.text()).match(new RegExp(`^(import|from) ${best}\\b`, "gm"));
  assert.equal(statements?.length, 1);
  assert.equal(await editor.page.locator(".notification-toast").count(), 0);

  await editor.page.mouse.move(700, 400, { steps: 5 });
  await editor.misses(view.card(best));
  await editor.open("report.py");
  await editor.save("report.py");
  await eventually("the manifest", () => {
    const manifest = readFileSync(path.join(editor.folder, "pyproject.toml"), "utf8");
    assert.equal(manifest.match(/^ {4}"/gm)?.length, 2);
  });
});

scenario("a row has its actions by keyboard and in a menu", { files }, async (editor) => {
  const { keyboard } = editor.page;
  const [view, best] = await openView(editor);
  await insist(
    "the row's actions",
    async () => {
      await editor.command("Alongside: Focus on Suggestions View");
      await eventually("the focus", async () => {
        assert.ok(await view.frame.locator("body").evaluate(() => document.hasFocus()));
      });
      for (const key of ["ArrowDown", "Enter"]) await keyboard.press(key);
    },
    () => isShown(editor.picker.getByText(`${best}: `)),
  );
  await picture(editor, "actions");
  await editor.choose("Add Import");
  await editor.hasText(new RegExp(`^(import|from) ${best}\\b`, "m"));
  await editor.sees(view.row("Context", best));

  await view.frame.locator(".card:not(.gone) .purpose").first().click({ button: "right" });
  await editor.sees(editor.page.getByRole("menuitem", { name: "Never Suggest" }));
});

const OLD_SHOP = {
  "package.json": '{"dependencies": {"express": "^5.1.0", "moment": "^2.30.1"}}',
  "server.js": `const express = require("express");
const moment = require("moment");

const app = express();

function toSlug(title) {
  return title
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, "-")
    .replace(/^-+|-+$/g, "");
}

app.get("/today", (request, response) => {
  response.send(moment().format("LL"));
});
`,
};

scenario("the three kinds differ, and no text is cut off", { files: OLD_SHOP }, async (editor) => {
  const view = new View(editor);
  await editor.open("server.js");
  await view.open();
  const handmade = view.frame.locator(".card.handmade", { hasText: "written by hand" });
  await editor.sees(handmade);
  await editor.sees(view.frame.locator(".card.replacement", { hasText: "replaces moment" }));
  await editor.sees(view.frame.locator(".card.companion .purpose", { hasText: /\w+ \w+/ }));
  const isTooWide = (page: Element) => page.scrollWidth > page.clientWidth;
  assert.ok(!(await view.frame.locator("html").evaluate(isTooWide)));
  await picture(editor, "side-view", SIDE_BAR);

  await editor.open("package.json");
  await editor.sees(view.section("For this project").locator(".handmade"));
  await handmade.locator(".purpose").click();
  await editor.sees(editor.page.locator(".statusbar-item").getByText(/^Ln [6-9],/));
  await handmade.getByText("Fix…").click();
  await editor.sees(editor.page.locator(".action-widget").getByText(/^Use .*slug/));
});

scenario("what-if changes the suggestions, and is undone", { files }, async (editor) => {
  const [view, best] = await openView(editor);
  const before = await view.libraries("For this file");
  const box = view.row("Context", "pandas").getByRole("checkbox");
  await eventually("switching pandas off", () => box.uncheck());
  await editor.sees(view.section("For this file").getByText("(what if)"));
  assert.notDeepEqual(await view.libraries("For this file"), before);
  await editor.command("Alongside: What If: Add a Library to the Context");
  await editor.search("torch");
  await editor.choose("torch");
  await editor.sees(view.row("Context", "torch"));
  await editor.sees(view.section("For this file").getByText("torch"));
  await editor.command("Alongside: Reset the Context");
  await editor.misses(view.row("Context", "torch"));
  await editor.sees(view.card(best));
});

scenario("feedback outlasts the window, and is undone", { files }, async (editor) => {
  const [view, best] = await openView(editor);
  await view.card(best).locator(".more").click();
  await editor.choose("Never Suggest");
  await editor.notice(/will not be suggested again/);
  await editor.misses(view.card(best));

  await editor.load();
  assert.notEqual((await openView(editor))[1], best, "The dismissed library came back.");
  await editor.command("Alongside: Focus on Feedback View");
  const dismissed = view.row("Feedback", best);
  await editor.sees(dismissed);
  await eventually("undoing", async () => {
    await dismissed.hover();
    await dismissed.getByRole("button", { name: "Undo Feedback" }).click();
  });
  await editor.sees(view.card(best));
});

/** A section is about `subject` and has suggestions, which rest on a library in `text`. */
async function showsContext(editor: Editor, title: string, subject: string, text: string) {
  const view = new View(editor);
  await editor.command("Alongside: Focus on Suggestions View");
  const heading = view.frame.locator(".subject", { hasText: exactly(subject) });
  await editor.sees(view.section(title).filter({ has: heading }).locator(".card"));
  await eventually(`the context of ${subject}`, async () => {
    const library = await view.tree("Context").locator(".label-name").first().innerText();
    const name = String(library.toLowerCase().split(".").at(-1));
    assert.ok(text.toLowerCase().includes(name), `The context has ${library}.`);
  });
}

const OTHER_LANGUAGES = {
  "App.java": "import com.google.gson.Gson;\n\nclass App {}\n",
  "App.cs": "using Serilog;\n\nclass App {}\n",
  "app.php": "<?php\n\nuse Monolog\\Logger;\n",
  "app.rb": 'require "nokogiri"\n',
};

scenario("Java, C#, PHP and Ruby are served", { files: OTHER_LANGUAGES }, async (editor) => {
  for (const [file, text] of Object.entries(OTHER_LANGUAGES)) {
    await editor.open(file);
    await showsContext(editor, "For this file", file, text);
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
      await showsContext(editor, "For this project", path.dirname(file), text);
    }
  },
);

scenario(
  "a folder of projects offers them, and a closed one is left",
  { files: MANIFESTS },
  async (editor) => {
    const view = new View(editor);
    await editor.command("View: Show Alongside");
    await editor.sees(view.frame.getByText("This folder holds 7 projects"));
    await picture(editor, "projects");
    await view.frame.getByRole("button", { name: "etl (Python)" }).click();
    await editor.sees(view.row("Context", "polars"));

    await editor.command("File: New Untitled Text File");
    const tab = editor.page.locator(".tab", { hasText: "pyproject.toml" });
    await editor.sees(tab.and(editor.page.locator(":not(.active)")));
    await editor.sees(view.section("For this project"));
    await tab.click({ button: "middle" });
    await editor.sees(view.frame.getByText("This folder holds 7 projects"));
  },
);
