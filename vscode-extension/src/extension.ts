import { commands, type ExtensionContext, window, workspace } from "vscode";
import { Server } from "./server";
import { Status } from "./status";

let running: Server | undefined;

export async function activate(context: ExtensionContext): Promise<void> {
  const log = window.createOutputChannel("Alongside", { log: true });
  const status = new Status();
  const server = (running = new Server(log, status));
  context.subscriptions.push(
    log,
    status,
    commands.registerCommand("alongside.restart", () => server.restart()),
    commands.registerCommand("alongside.showLog", () => {
      log.show(true);
    }),
    // Trust brings the workspace's own server into reach.
    workspace.onDidGrantWorkspaceTrust(() => server.restart()),
    workspace.onDidChangeConfiguration(async (change) => {
      if (change.affectsConfiguration("alongside.serverPath")) {
        await server.restart();
      } else if (change.affectsConfiguration("alongside")) {
        await server.settingsChanged();
      }
    }),
  );
  await server.restart();
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}
