/** Stands for the extension of Python's main server. It starts a real one, ty. */

import { LanguageClient } from "vscode-languageclient/node";

export async function activate(): Promise<void> {
  const server = { command: String(process.env.PEER), args: ["server"] };
  await new LanguageClient("ty", server, { documentSelector: ["python"] }).start();
}
