/** Real VS Code, as code-server, in Chromium. To the extension this is a remote connection. */

import { type ChildProcess, execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import * as path from "node:path";
import { createInterface } from "node:readline";
import { promisify } from "node:util";
import { type Browser, chromium, type Page } from "playwright-core";
import { type Files, PYTHON, script, SCRIPTS, write } from "./files";
import { PATIENCE_MS } from "./waiting";

const SETTINGS = {
  "breadcrumbs.enabled": false,
  "chat.disableAIFeatures": true,
  "editor.acceptSuggestionOnCommitCharacter": false,
  // Or Enter would break the line or accept a completion, by whether the list had come yet.
  "editor.acceptSuggestionOnEnter": "off",
  "editor.cursorBlinking": "solid",
  "editor.minimap.enabled": false,
  "editor.suggest.showWords": false,
  "files.autoSave": "off",
  "files.hotExit": "off",
  "git.enabled": false,
  "security.workspace.trust.startupPrompt": "never",
  "terminal.integrated.gpuAcceleration": "off",
  "window.autoDetectColorScheme": true,
  "workbench.editor.languageDetection": false,
  "workbench.reduceMotion": "on",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.startupEditor": "none",
  "workbench.welcomePage.walkthroughs.openOnInstall": false,
  // VS Code's own extensions would otherwise use the network.
  "extensions.autoCheckUpdates": false,
  "json.schemaDownload.enable": false,
  "npm.fetchOnlinePackageInfo": false,
  "typescript.disableAutomaticTypeAcquisition": true,
};

/** Notes each server's process, and holds it back while the file `hold` exists. */
const ALONGSIDE = script(
  '[ "$1" = serve ] && echo $$ >> "$HOME/servers"',
  'while [ -e "$HOME/hold" ]; do sleep 0.1; done',
  `exec '${SCRIPTS}/alongside' "$@"`,
);

export interface Profile {
  /** No `alongside` on PATH, and no folder is trusted. */
  clean?: boolean;
  env?: NodeJS.ProcessEnv;
  /** The package to install, if not the usual one. */
  vsix?: string;
  /** From the home folder. */
  files?: Files;
}

export class Host {
  private hasCrashed = false;

  private constructor(
    readonly home: string,
    readonly address: string,
    readonly page: Page,
    private readonly browser: Browser,
    private readonly server: ChildProcess,
  ) {
    page.on("crash", () => (this.hasCrashed = true));
  }

  get hasBrowserDied(): boolean {
    return this.hasCrashed || !this.browser.isConnected();
  }

  /** A new home folder and profile, with the packaged extension installed. */
  static async start({ clean, env: more, files, vsix = "alongside.vsix" }: Profile): Promise<Host> {
    const home = mkdtempSync(path.join(tmpdir(), "alongside-editor-"));
    write(home, { "config.yaml": "auth: none\n", ".bashrc": "PS1='$ '\n", ...files });
    write(home, clean ? { "bin/python3": PYTHON } : { "bin/alongside": ALONGSIDE });
    const env = {
      ALONGSIDE_HOME: path.join(home, "alongside"),
      EXTENSIONS_GALLERY: "{}",
      HOME: home,
      PATH: `${home}/bin:/usr/bin:/bin`,
      SHELL: "/bin/bash",
      // Or VS Code would take its environment from a login shell.
      VSCODE_CLI: "1",
      ...more,
    };
    const [node, ...codeServer] = codeServerCommand(home);
    await promisify(execFile)(node, [...codeServer, "--install-extension", vsix], {
      env,
    });
    const browser = await launchBrowser();
    const trust = clean ? [] : ["--disable-workspace-trust"];
    const server = spawn(node, [...codeServer, ...trust, "--bind-addr", "127.0.0.1:0"], {
      env,
      stdio: ["ignore", "pipe", "ignore"],
    });
    try {
      const address = await addressIn(server.stdout);
      const viewport = { width: 1100, height: 720 };
      const page = await browser.newPage({ viewport, colorScheme: "dark" });
      page.setDefaultNavigationTimeout(PATIENCE_MS);
      page.setDefaultTimeout(PATIENCE_MS / 4);
      return new Host(home, address, page, browser, server);
    } catch (error) {
      server.kill();
      await browser.close();
      throw error;
    }
  }

  /** Closes the window, and forgets what it stored. */
  async reset(settings: object): Promise<void> {
    await this.page.goto("about:blank");
    rmSync(path.join(this.home, "alongside"), { recursive: true, force: true, maxRetries: 5 });
    write(this.home, { "data/User/settings.json": JSON.stringify({ ...SETTINGS, ...settings }) });
    this.configure({});
  }

  /** The settings that belong to the remote machine. */
  configure(settings: object): void {
    write(this.home, { "data/Machine/settings.json": JSON.stringify(settings) });
  }

  /** The process of each server that was started from PATH, the latest last. */
  servers(): number[] {
    return readFileSync(path.join(this.home, "servers"), "utf8").trim().split("\n").map(Number);
  }

  async stop(): Promise<void> {
    // Leaving the page is what tells the extension host to end.
    await this.page.goto("about:blank").catch(() => undefined);
    await this.browser.close();
    if (this.server.exitCode === null && this.server.kill()) await once(this.server, "exit");
    try {
      rmSync(this.home, { recursive: true, force: true, maxRetries: 10 });
    } catch (error) {
      console.warn(`The editor is still writing to ${this.home}: ${String(error)}`);
    }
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
  ];
}

async function addressIn(output: NodeJS.ReadableStream): Promise<string> {
  for await (const line of createInterface(output)) {
    const address = /http:\/\/127\.0\.0\.1:\d+\//.exec(line);
    if (address) {
      setImmediate(() => output.resume());
      return address[0];
    }
  }
  throw new Error("code-server ended without listening.");
}

export function launchBrowser(): Promise<Browser> {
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
