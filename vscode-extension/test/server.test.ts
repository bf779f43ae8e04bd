/** How the server is found, set up and kept running. */

import assert from "node:assert/strict";
import { existsSync, readdirSync, rmSync } from "node:fs";
import * as path from "node:path";
import { after, before } from "node:test";
import { first, isShown } from "./support/editor";
import { script, write } from "./support/files";
import { Index } from "./support/index";
import { picture } from "./support/pictures";
import { scenario } from "./support/scenario";
import { eventually, insist } from "./support/waiting";

const files = { "requirements.txt": "pandas\n", "report.py": "import pandas as pd\n" };

let index: Index;
before(async () => (index = await Index.start()));
after(() => {
  index.stop();
});

const OWN_SERVER = script('touch "$HOME/ran"');
const FIRST_RUN = {
  profile: () => {
    index.mood = "unreachable";
    return { clean: true, env: index.env };
  },
  files: {
    ...files,
    ".venv/bin/alongside": OWN_SERVER,
    ".venv/bin/python": OWN_SERVER,
    ".vscode/settings.json": JSON.stringify({ "alongside.serverPath": ".venv/bin/alongside" }),
  },
};

scenario(
  "a clean profile sets itself up, whatever an untrusted folder says",
  FIRST_RUN,
  async (editor) => {
    const { home } = editor.host;
    const environments = path.join(home, "data/User/globalStorage/alongside.alongside/servers");
    await editor.open("report.py");
    await editor.notice(/could not download its dependencies.*offline package/s);
    await picture(editor, "no network");

    [index.mood, index.requests] = ["stalling", 0];
    await editor.answer(/could not download/, "Try Again");
    await eventually("the download", () => {
      assert.notEqual(index.requests, 0);
    });
    await editor.notice(/Setting up Alongside: Fetching the server's dependencies/);
    await editor.command("Alongside: Find a Library");
    await editor.sees(editor.picker.getByText("Alongside is starting"));
    await editor.page.keyboard.press("Escape");
    await picture(editor, "setting up");
    await editor.answer(/Setting up Alongside/, "Cancel");
    await editor.sees(editor.status("is not set up"));
    assert.deepEqual(readdirSync(environments), [], "A cancelled set-up left its folder behind.");

    index.mood = "serving";
    await editor.status("is not set up").click();
    await editor.notice(/Alongside is ready/);
    assert.ok(!(await editor.picker.isVisible()), "The dismissed search came back.");

    // The next window needs no network.
    [index.mood, index.requests] = ["unreachable", 0];
    await editor.load();
    await editor.open("report.py", 2);
    await editor.complete("import ", first(8, "numpy"));
    assert.equal(index.requests, 0, "A second window asked the index again.");
    assert.ok(!existsSync(path.join(home, "ran")), "The untrusted folder's own program was run.");
  },
);

const CHOOSING = { ...FIRST_RUN.files, "notes.md": "# Notes\n" };

scenario(
  "nothing starts until it is wanted, and no folder chooses it",
  { files: CHOOSING },
  async (editor) => {
    await editor.open("notes.md");
    await insist(
      "the log",
      () => editor.command("Alongside: Show Log"),
      () => isShown(editor.page.locator(".part.panel .monaco-editor")),
    );
    assert.equal(await editor.status("").count(), 0, "The server was started for Markdown.");
    await editor.open("requirements.txt");
    await editor.sees(editor.status("is running"));
    assert.ok(!existsSync(path.join(editor.host.home, "ran")), "The folder's own program was run.");
  },
);

scenario("an untitled buffer is served after a restart", { files }, async (editor) => {
  const { host, page } = editor;
  await editor.open("report.py");
  await editor.sees(editor.status("is running"));
  const started = host.servers().length;
  write(host.home, { hold: "" });
  await editor.command("Alongside: Restart Server");
  await eventually("the new server", () => {
    assert.ok(host.servers().length > started, "No process was started.");
  });
  await editor.sees(editor.status("is starting"));

  // The buffer is made and filled while no server can hear of it.
  await editor.command("File: New Untitled Text File");
  await editor.sees(page.locator('.monaco-editor.focused[data-uri^="untitled:"]'));
  await page.keyboard.type("import torch\n");
  await editor.command("Change Language Mode");
  await eventually("the language", async () => {
    await editor.picker.getByPlaceholder("Select Language Mode").fill("python");
    await isShown(editor.item("Python"));
  });
  await editor.choose("Python");
  await editor.sees(page.locator('.editor-instance[data-mode-id="python"] .monaco-editor.focused'));
  rmSync(path.join(host.home, "hold"));
  await editor.sees(editor.status("is running"));
  await editor.complete("import ", first(10, "torchvision"));
});

scenario(
  "a crashed server is restarted three times, and then explained",
  { files },
  async (editor) => {
    const { host } = editor;
    await editor.open("report.py", 2);
    await editor.sees(editor.status("is running"));
    const started = host.servers().length;
    process.kill(Number(host.servers().at(-1)), "SIGKILL");
    await eventually("the new server", () => {
      assert.ok(host.servers().length > started, "No process was started.");
    });
    await editor.complete("import ", first(8, "numpy"));

    const configure = (serverPath: string) => () => {
      host.configure({ "alongside.serverPath": serverPath });
    };
    write(host.home, { "broken.sh": script("exit 1") });
    await insist("giving up", configure("~/broken.sh"), () =>
      isShown(editor.status("is not running")),
    );
    const notice = await editor.notice(/ended 4 times/);
    await picture(editor, "crashed");
    await insist("a missing server", configure("no-such-command"), () =>
      isShown(notice.page().getByText(/cannot run "no-such-command"/)),
    );
    await insist("recovering", configure(""), () => isShown(editor.status("is running")));
  },
);
