/** Stands for the extension of Python's main server. It starts a real one, ty. */

import { CompletionList, type TerminalOptions, window } from "vscode";
import { LanguageClient, type Middleware } from "vscode-languageclient/node";

export async function activate(): Promise<void> {
  // As Microsoft's extension activates an environment.
  window.onDidOpenTerminal((terminal) => {
    if (!(terminal.creationOptions as TerminalOptions).hideFromUser) terminal.sendText("activate");
  });
  const server = { command: String(process.env.PEER), args: ["server"] };
  // The editor filters a complete list at once, so ty's rows cannot themselves be out of date.
  const middleware: Middleware = {
    async provideCompletionItem(document, position, context, token, next) {
      const list = await next(document, position, context, token);
      return list instanceof CompletionList ? list.items : list;
    },
  };
  await new LanguageClient("ty", server, { documentSelector: ["python"], middleware }).start();
}
