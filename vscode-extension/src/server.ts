import { homedir } from "node:os";
import { commands, type LogOutputChannel, window, workspace } from "vscode";
import {
  DidChangeConfigurationNotification,
  LanguageClient,
  RevealOutputChannelOn,
  State,
} from "vscode-languageclient/node";
import { documentSelector } from "./documents";
import { findServer } from "./executable";
import type { Status } from "./status";

const STATES = {
  [State.Starting]: "starting",
  [State.Running]: "running",
  [State.StartFailed]: "stopped",
  [State.Stopped]: "stopped",
} as const;

/** The one server process of this window. */
export class Server {
  private client: LanguageClient | undefined;
  private lastChange: Promise<void> = Promise.resolve();

  constructor(
    private readonly log: LogOutputChannel,
    private readonly status: Status,
  ) {}

  restart(): Promise<void> {
    return this.inTurn(async () => {
      await this.stopClient();
      await this.startClient();
    });
  }

  stop(): Promise<void> {
    return this.inTurn(() => this.stopClient());
  }

  async settingsChanged(): Promise<void> {
    if (this.client?.isRunning()) {
      await this.client.sendNotification(DidChangeConfigurationNotification.type, {
        settings: null,
      });
    }
  }

  /** Two restarts at once would leave a server behind. */
  private inTurn(change: () => Promise<void>): Promise<void> {
    this.lastChange = this.lastChange.then(change).catch((error: unknown) => {
      this.log.error(String(error));
    });
    return this.lastChange;
  }

  private async startClient(): Promise<void> {
    const setting = workspace.getConfiguration("alongside").get("serverPath", "").trim();
    const command = findServer(setting);
    if (command === undefined) {
      this.status.show("stopped");
      void this.explainMissingServer(setting);
      return;
    }
    this.log.info(`Starting ${command}`);
    this.client = new LanguageClient(
      "alongside",
      "Alongside",
      // Away from the workspace, a relative PYTHONPATH cannot lead to the user's own modules.
      { command, args: ["serve", "--stdio"], options: { cwd: homedir() } },
      {
        documentSelector,
        outputChannel: this.log,
        revealOutputChannelOn: RevealOutputChannelOn.Never,
      },
    );
    this.client.onDidChangeState(({ newState }) => {
      this.status.show(STATES[newState]);
    });
    await this.client.start();
  }

  private async stopClient(): Promise<void> {
    const client = this.client;
    this.client = undefined;
    // A client that never started, or whose server hangs, throws, and must not block the next.
    await client?.dispose().catch((error: unknown) => {
      this.log.warn(String(error));
    });
  }

  private async explainMissingServer(setting: string): Promise<void> {
    const message = setting
      ? `Alongside cannot run "${setting}", which the setting alongside.serverPath names.`
      : 'Alongside needs its server, and the "alongside" command was not found. Run "pipx ' +
        "install .\" in a clone of Alongside, or give the command's path in alongside.serverPath.";
    this.log.error(message);
    const choice = await window.showErrorMessage(message, "Open Settings", "Try Again");
    if (choice === "Open Settings") {
      await commands.executeCommand("workbench.action.openSettings", "alongside.serverPath");
    } else if (choice === "Try Again") {
      await this.restart();
    }
  }
}
