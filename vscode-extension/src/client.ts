import { homedir } from "node:os";
import type { LogOutputChannel } from "vscode";
import {
  CloseAction,
  ErrorAction,
  LanguageClient,
  RevealOutputChannelOn,
} from "vscode-languageclient/node";
import { documentSelector } from "./documents";
import type { Command } from "./run";

/** The connection to one server process. Restarts and messages are left to its owner. */
export class Client extends LanguageClient {
  constructor([command, ...args]: Command, log: LogOutputChannel, onCrash: () => void) {
    super(
      "alongside",
      "Alongside",
      // Away from the workspace, a relative PYTHONPATH cannot lead to the user's own modules.
      { command, args: [...args, "serve", "--stdio"], options: { cwd: homedir() } },
      {
        documentSelector,
        outputChannel: log,
        revealOutputChannelOn: RevealOutputChannelOn.Never,
        initializationFailedHandler: () => false,
        errorHandler: {
          error: () => ({ action: ErrorAction.Continue }),
          closed: () => {
            onCrash();
            return { action: CloseAction.DoNotRestart, message: "The server has ended." };
          },
        },
      },
    );
  }

  /** Only to the log. The library would show several notifications for each crash. */
  override error(message: string, data?: unknown): void {
    super.error(message, data, false);
  }
}
