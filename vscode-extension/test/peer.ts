/** Stands for the extension of Python's main server. It starts a real one, ty. */

import { type TerminalOptions, window } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

export async function activate(): Promise<void> {
  // As Microsoft's extension activates an environment.
  window.onDidOpenTerminal((terminal) => {
    if (!(terminal.creationOptions as TerminalOptions).hideFromUser) terminal.sendText("activate");
  });
  const server = { command: String(process.env.PEER), args: ["server"] };
  await new LanguageClient("ty", server, { documentSelector: ["python"] }).start();
}
