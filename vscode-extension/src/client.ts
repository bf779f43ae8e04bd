import { homedir } from "node:os";
import { type CodeAction, env, type LogOutputChannel } from "vscode";
import {
  CloseAction,
  CompletionRequest,
  ErrorAction,
  LanguageClient,
  RevealOutputChannelOn,
} from "vscode-languageclient/node";
import { Completions, TRIGGER_CHARACTERS } from "./completion/list";
import { COMPLETED, SENT } from "./documents";
import { editsOthers } from "./edits";
import { showInstruction } from "./instruction";
import type { Instruction } from "./protocol";
import type { Command } from "./run";

/** The connection to one server process. Restarts and messages are left to its owner. */
export class Client extends LanguageClient {
  private readonly completions: Completions;

  constructor([command, ...args]: Command, log: LogOutputChannel, onCrash: () => void) {
    const completions = new Completions();
    super(
      "alongside",
      "Alongside",
      // Away from the workspace, a relative PYTHONPATH cannot lead to the user's own modules.
      { command, args: [...args, "serve", "--stdio"], options: { cwd: homedir() } },
      {
        documentSelector: SENT,
        middleware: {
          provideCompletionItem: completions.provide.bind(completions),
          resolveCodeAction: async (action, token, next) => unsaved(await next(action, token)),
          // The server's only command shows a message, which has buttons here.
          executeCommand: (_, [instruction]) => {
            void showInstruction(instruction as Instruction);
          },
          workspace: {
            async configuration(params, token, next) {
              const sections = (await next(params, token)) as { shell: string }[];
              return sections.map((section) => ({ ...section, shell: section.shell || env.shell }));
            },
          },
        },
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
    this.completions = completions;
  }

  /** The library would ask for completions in every file that it sends. */
  async connect(): Promise<void> {
    await this.start();
    const completion = this.getFeature(CompletionRequest.method);
    completion.clear();
    const registerOptions = {
      ...this.initializeResult?.capabilities.completionProvider,
      documentSelector: COMPLETED,
      triggerCharacters: TRIGGER_CHARACTERS,
    };
    completion.register({ id: "completion", registerOptions });
  }

  override dispose(timeout?: number): Promise<void> {
    this.completions.dispose();
    return super.dispose(timeout);
  }

  /** Only to the log. The library would show several notifications for each crash. */
  override error(message: string, data?: unknown): void {
    super.error(message, data, false);
  }
}

/** The editor would save the files of a fix that edits several, and not save them after its undo. */
function unsaved(action: CodeAction | null | undefined): CodeAction | null | undefined {
  if (action?.edit && editsOthers(action.edit)) {
    action.command = {
      title: action.title,
      command: "alongside.applyEdit",
      arguments: [action.edit],
    };
    action.edit = undefined;
  }
  return action;
}
