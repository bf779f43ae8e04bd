/** Real VS Code, as code-server, driven through Chromium. */

import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import * as path from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { type Browser, chromium, type Locator, type Page } from "playwright-core";

const PATIENCE_MS = 40_000;

const SETTINGS = {
  "chat.disableAIFeatures": true,
  "editor.minimap.enabled": false,
  "editor.suggest.showWords": false,
  "files.autoSave": "off",
  "files.hotExit": "off",
  "workbench.colorTheme": "Default Dark Modern",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.startupEditor": "none",
  // VS Code's own extensions would otherwise use the network.
  "extensions.autoCheckUpdates": false,
  "json.schemaDownload.enable": false,
  "npm.fetchOnlinePackageInfo": false,
  "typescript.disableAutomaticTypeAcquisition": true,
};

export class Editor {
  private constructor(
    readonly page: Page,
    readonly folder: string,
    private readonly home: string,
    private readonly browser: Browser,
    private readonly server: ChildProcess,
  ) {}

  /** Open a new folder of `files`, with the packaged extension installed. */
  static async start(files: Record<string, string>): Promise<Editor> {
    const home = mkdtempSync(path.join(tmpdir(), "alongside-editor-"));
    const folder = path.join(home, "work");
    write(folder, files);
    write(home, {
      "config.yaml": "auth: none\n",
      "data/User/settings.json": JSON.stringify(SETTINGS),
    });
    // Where pipx would put it. VS Code takes its PATH from a login shell, and not from this process.
    mkdirSync(path.join(home, ".local", "bin"), { recursive: true });
    symlinkSync(path.resolve("../.venv/bin/alongside"), path.join(home, ".local/bin/alongside"));
    const [node, ...codeServer] = codeServerCommand(home);
    const env = { ...process.env, EXTENSIONS_GALLERY: "{}", ALONGSIDE_HOME: home, HOME: home };
    execFileSync(node, [...codeServer, "--install-extension", "alongside.vsix"], { env });
    const browser = await launchBrowser();
    const server = spawn(node, [...codeServer, "--bind-addr", "127.0.0.1:0"], {
      env,
      stdio: ["ignore", "pipe", "inherit"],
    });
    const page = await browser.newPage({ viewport: { width: 1100, height: 620 } });
    const editor = new Editor(page, folder, home, browser, server);
    try {
      page.setDefaultTimeout(PATIENCE_MS);
      await page.goto(`${await addressIn(server.stdout)}?folder=${encodeURIComponent(folder)}`);
      await page.locator(".explorer-folders-view .monaco-list-row").first().waitFor();
    } catch (error) {
      await editor.stop();
      throw error;
    }
    return editor;
  }

  async stop(): Promise<void> {
    await this.browser.close();
    if (this.server.exitCode === null && this.server.kill()) {
      await once(this.server, "exit");
    }
    rmSync(this.home, { recursive: true, force: true, maxRetries: 5 });
  }

  /** Open a file, and wait until the server can answer about it. */
  async open(file: string): Promise<void> {
    await this.pick("Control+P", file, path.basename(file));
    await this.page.locator(`.editor-instance .monaco-editor[data-uri$="${file}"]`).click();
    await this.status("is running").waitFor();
  }

  async command(title: string): Promise<void> {
    await this.pick("F1", title, title);
  }

  async goTo(line: number, column: number): Promise<void> {
    await this.pick("Control+G", `${String(line)}:${String(column)}`, String(column));
  }

  status(state: string): Locator {
    return this.page.locator(`.statusbar-item[aria-label^="Alongside ${state}"]`);
  }

  get completions(): Locator {
    return this.page.locator(".suggest-widget.visible .monaco-list-row .label-name");
  }

  get actions(): Locator {
    return this.page.locator(".action-widget .monaco-list-row.action");
  }

  /** Open the light bulb's menu, and choose with the keyboard: it ignores a mouse that jumps. */
  async applyAction(title: RegExp, screenshot: string): Promise<void> {
    await this.page.keyboard.press("Control+Period");
    await this.actions.filter({ hasText: title }).first().waitFor();
    await this.screenshot(screenshot);
    const focused = this.page.locator(".action-widget .monaco-list-row.focused");
    for (let left = await this.actions.count(); left > 0; left--) {
      if (title.test(await focused.innerText())) break;
      await this.page.keyboard.press("ArrowDown");
    }
    await this.page.keyboard.press("Enter");
  }

  /** The text in view. Monaco draws spaces as no-break spaces, and lines in any order. */
  async text(): Promise<string> {
    const lines = await this.page
      .locator(".editor-instance .view-line")
      .evaluateAll((nodes) =>
        nodes.map((node) => ({ top: node.getBoundingClientRect().top, text: node.textContent })),
      );
    lines.sort((one, other) => one.top - other.top);
    return lines.map(({ text }) => text.replaceAll("\u00a0", " ").trimEnd()).join("\n");
  }

  async screenshot(name: string): Promise<void> {
    await this.page.screenshot({ path: path.join("dist", "screenshots", `${name}.png`) });
  }

  /** Answer the quick picker that is opening. */
  async choose(typed: string, expected: string): Promise<void> {
    const picker = this.page.locator(".quick-input-widget");
    await picker.locator("input[type=text]").waitFor();
    await this.page.keyboard.type(typed);
    await picker.locator(".monaco-list-row.focused", { hasText: expected }).waitFor();
    await this.page.keyboard.press("Enter");
  }

  private async pick(keys: string, typed: string, expected: string): Promise<void> {
    await this.page.keyboard.press(keys);
    await this.choose(typed, expected);
  }
}

/** Repeat `check` until it stops throwing, since the editor answers in its own time. */
export async function eventually(check: () => Promise<void> | void): Promise<void> {
  const deadline = Date.now() + PATIENCE_MS / 2;
  for (;;) {
    try {
      await check();
      return;
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(100);
    }
  }
}

export function write(folder: string, files: Record<string, string>): void {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    writeFileSync(path.join(folder, name), text);
  }
}

function codeServerCommand(home: string): [string, ...string[]] {
  const prefix = process.env.CODE_SERVER;
  if (!prefix) throw new Error("Set CODE_SERVER to a conda environment that has code-server.");
  return [
    path.join(prefix, "bin", "node"),
    path.join(prefix, "share", "code-server", "out", "node", "entry.js"),
    ...["--config", path.join(home, "config.yaml")],
    ...["--user-data-dir", path.join(home, "data")],
    ...["--extensions-dir", path.join(home, "extensions")],
    ...["--disable-telemetry", "--disable-update-check", "--disable-proxy"],
    "--disable-workspace-trust",
  ];
}

async function addressIn(output: NodeJS.ReadableStream): Promise<string> {
  for await (const line of createInterface(output)) {
    const address = /http:\/\/127\.0\.0\.1:\d+\//.exec(line);
    if (address) {
      output.resume();
      return address[0];
    }
  }
  throw new Error("code-server ended without listening.");
}

function launchBrowser(): Promise<Browser> {
  const executablePath = (process.env.PATH ?? "")
    .split(path.delimiter)
    .map((folder) => path.join(folder, "chromium"))
    .find((file) => existsSync(file));
  if (!executablePath) throw new Error("chromium is not on PATH.");
  return chromium.launch({
    executablePath,
    // Playwright already turns off background networking, updates and sync.
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    ],
  });
}
