/** Stands for the extension of Python's main server. It starts a real one, ty. */

import { commands, CompletionList, lm, type TerminalOptions, window } from "vscode";
import { LanguageClient, type Middleware } from "vscode-languageclient/node";

interface Tools {
  tools: { name: string }[];
  invokeTool(name: string, options: { input: object }): Promise<{ content: unknown[] }>;
}

export async function activate(): Promise<void> {
  // As Microsoft's extension activates an environment.
  window.onDidOpenTerminal((terminal) => {
    if (!(terminal.creationOptions as TerminalOptions).hideFromUser) terminal.sendText("activate");
  });
  // As the editor's agent calls a tool. The types that we build with are older than this API.
  commands.registerCommand("peer.callTool", async () => {
    const tools = lm as unknown as Tools;
    const tool = tools.tools.find(({ name }) => name.endsWith("project_stack"));
    const { content } = await tools.invokeTool(String(tool?.name), { input: {} });
    void window.showInformationMessage(`The tool said: ${JSON.stringify(content)}`);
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
