import { once } from "node:events";
import {
  CancellationError,
  commands,
  type ConfigurationChangeEvent,
  EventEmitter,
  type LogOutputChannel,
  window,
} from "vscode";
import { DidChangeConfigurationNotification } from "vscode-languageclient/node";
import { Client } from "./client";
import type { Executable } from "./executable";
import { messageOf } from "./messages";
import type { Requests } from "./protocol";
import type { Command } from "./run";
import { Problem } from "./setup/problems";
import type { State, Status } from "./status";

const RESTARTS = 3;
const CRASHES_REMEMBERED_MS = 3 * 60 * 1000;

/** The one server process of this window. */
export class Server {
  private readonly changes = new EventEmitter<void>();
  /** Fires when the answers may be different: at a start or a stop, and when the server says. */
  readonly onChange = this.changes.event;
  private readonly starts = new EventEmitter<void>();
  readonly onStart = this.starts.event;
  /** None until the server is first wanted. */
  state: State | undefined;
  private current: { client: Client; command: Command } | undefined;
  private lastTurn: Promise<void> = Promise.resolve();
  private turn = new AbortController();
  private crashes: number[] = [];

  constructor(
    private readonly executable: Executable,
    private readonly log: LogOutputChannel,
    private readonly status: Status,
  ) {}

  get isRunning(): boolean {
    return this.state === "running";
  }

  /** A window with nothing to serve has no server, no set-up and no item in the status bar. */
  wake(): void {
    if (this.state === undefined) void this.restart();
  }

  /** Unless the user `asked`, a set-up that they once cancelled is not begun again. */
  restart(asked = false): Promise<void> {
    this.crashes = [];
    return this.replace((signal) => this.start(signal, asked));
  }

  stop(): Promise<void> {
    return this.replace(() => Promise.resolve());
  }

  /** Waits for a start that is under way. */
  async running(): Promise<{ client: Client; command: Command }> {
    this.wake();
    for (let awaited; awaited !== this.lastTurn;) await (awaited = this.lastTurn);
    if (this.current && this.isRunning) return this.current;
    throw new Error('Alongside is not running. "Alongside: Restart Server" starts it.');
  }

  async ask<Name extends keyof Requests>(
    name: Name,
    params: Requests[Name][0],
  ): Promise<Requests[Name][1]> {
    const { client } = await this.running();
    const answer = await client.sendRequest<Requests[Name][1]>(`alongside/${name}`, params);
    // The server has by now shown why, and answers null whatever was asked.
    if (answer === null && name !== "feedback") throw new Error("The model cannot be read.");
    return answer;
  }

  async settingsChanged(change: ConfigurationChangeEvent): Promise<void> {
    if (this.state === undefined || !change.affectsConfiguration("alongside")) return;
    const affects = (name: string) => change.affectsConfiguration(`alongside.${name}`);
    if (affects("serverPath") || (affects("python") && !this.isRunning)) {
      await this.restart();
    } else {
      await this.resendSettings();
    }
  }

  async resendSettings(): Promise<void> {
    if (!this.isRunning) return;
    await this.current?.client.sendNotification(DidChangeConfigurationNotification.type, {
      settings: null,
    });
  }

  /**
   * Gives up any start that is under way, stops the server, and then does `next`. Two starts at
   * once would leave a server behind.
   */
  private replace(next: (signal: AbortSignal) => Promise<void>): Promise<void> {
    this.turn.abort();
    const { signal } = (this.turn = new AbortController());
    this.show("starting");
    this.lastTurn = this.lastTurn
      .then(async () => {
        await this.stopClient();
        if (!signal.aborted) await next(signal);
      })
      .catch((error: unknown) => {
        if (!signal.aborted) void this.explain(error);
      });
    return this.lastTurn;
  }

  private async start(signal: AbortSignal, asked: boolean): Promise<void> {
    const found = await this.executable.find(signal);
    if (found) return this.launch(found, signal);
    if (this.executable.isDeclined && !asked) throw new CancellationError();
    this.show("installing");
    const command = await this.executable.setUp(signal);
    this.show("starting");
    await this.launch(command, signal);
    if (this.isRunning) void sayReady();
  }

  private async launch(command: Command, signal: AbortSignal): Promise<void> {
    signal.throwIfAborted();
    this.log.info(`Starting ${command.join(" ")}`);
    const onCrash = () => {
      if (!signal.aborted) this.recover(command);
    };
    const client = new Client(command, this.log, onCrash);
    this.current = { client, command };
    client.onNotification("alongside/changed", () => {
      this.changes.fire();
    });
    // A server that never answers must not hold up the next restart.
    await Promise.race([client.connect().catch(onCrash), once(signal, "abort")]);
    // The client calls itself running earlier, before it has sent the open documents.
    if (!signal.aborted) this.show("running");
  }

  private recover(command: Command): void {
    const now = Date.now();
    this.crashes = [...this.crashes.filter((time) => now - time < CRASHES_REMEMBERED_MS), now];
    void this.replace(async (signal) => {
      if (this.crashes.length > RESTARTS) {
        throw new Problem(
          `Alongside's server ended ${String(this.crashes.length)} times in a row, and is ` +
            "left stopped. The log has its last words.",
        );
      }
      await this.launch(command, signal);
    });
  }

  private async stopClient(): Promise<void> {
    const client = this.current?.client;
    this.current = undefined;
    // A client that never started, or whose server hangs, throws, and must not block the next.
    await client?.dispose().catch((error: unknown) => {
      this.log.warn(String(error));
    });
  }

  private show(state: State): void {
    this.state = state;
    this.status.show(state);
    if (state === "running") this.starts.fire();
    this.changes.fire();
  }

  private async explain(error: unknown): Promise<void> {
    if (error instanceof CancellationError) {
      this.show("declined");
      return;
    }
    this.show("stopped");
    this.log.error(messageOf(error));
    const setting = error instanceof Problem ? error.setting : undefined;
    const choices = ["Try Again", ...(setting ? ["Open Settings"] : []), "Show Log"];
    const choice = await window.showErrorMessage(messageOf(error), ...choices);
    if (choice === "Try Again") {
      await this.restart(true);
    } else if (choice === "Open Settings") {
      await commands.executeCommand("workbench.action.openSettings", setting);
    } else if (choice === "Show Log") {
      this.log.show(true);
    }
  }
}

async function sayReady(): Promise<void> {
  const message = "Alongside is ready. Start an import, or see what goes with this project.";
  if (await window.showInformationMessage(message, "Show Suggestions")) {
    await commands.executeCommand("workbench.view.extension.alongside");
  }
}
