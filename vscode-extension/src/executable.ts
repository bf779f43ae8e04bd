import * as path from "node:path";
import { CancellationError, type ExtensionContext, type LogOutputChannel } from "vscode";
import { isProgram, meanings, thisMachine } from "./machine";
import { withProgress } from "./messages";
import type { Command } from "./run";
import { connectedMachine, textSetting } from "./settings";
import { PrivateEnvironment } from "./setup/environment";
import { Problem } from "./setup/problems";

const DECLINED = "setupDeclined";
/** How the log's line begins at each step of a set-up, and what the user is told. */
const STEPS = [
  ["Making", "Making a private environment (1 of 3)"],
  ["Processing", "Fetching the server's dependencies (2 of 3)"],
  ["Installing", "Installing the server (3 of 3)"],
] as const;

/** Finds the server's command: the configured one, else one on PATH, else a private one. */
export class Executable {
  private readonly environment: PrivateEnvironment;

  constructor(
    private readonly context: ExtensionContext,
    private readonly log: LogOutputChannel,
  ) {
    this.environment = new PrivateEnvironment(
      context.asAbsolutePath(path.join("dist", "wheels")),
      path.join(context.globalStorageUri.fsPath, "servers"),
    );
  }

  /** Nothing, if there is yet to be a set-up. */
  async find(signal: AbortSignal): Promise<Command | undefined> {
    const machine = thisMachine();
    const setting = textSetting("serverPath");
    const files = meanings(machine, setting || "alongside");
    const program = files.find((file) => isProgram(machine, file));
    if (program) return [program];
    if (setting) {
      const message = `Alongside cannot run "${setting}", which alongside.serverPath names.`;
      throw new Problem(`${message} Correct or clear that setting.`, "alongside.serverPath");
    }
    const command = await this.environment.find({ machine, signal });
    this.environment.removeUnused().catch((error: unknown) => {
      this.log.warn(`Could not remove an old environment: ${String(error)}`);
    });
    return command;
  }

  /** Whoever cancelled a set-up does not want another with every new window. */
  get isDeclined(): boolean {
    return this.context.globalState.get(DECLINED, false);
  }

  async setUp(stopping: AbortSignal): Promise<Command> {
    await this.context.globalState.update(DECLINED, false);
    try {
      return await withProgress("Setting up Alongside", (cancelling, report) =>
        this.environment.create(textSetting("python"), {
          machine: connectedMachine(),
          signal: AbortSignal.any([stopping, cancelling]),
          onLine: (line) => {
            this.log.info(line);
            const step = STEPS.find(([start]) => line.startsWith(start));
            if (step) report(step[1]);
          },
        }),
      );
    } catch (error) {
      if (error instanceof CancellationError) await this.context.globalState.update(DECLINED, true);
      throw error;
    }
  }
}
