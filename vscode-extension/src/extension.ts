import {
  CancellationError,
  commands,
  env,
  type ExtensionContext,
  type TextDocument,
  Uri,
  window,
  workspace,
  type WorkspaceEdit,
} from "vscode";
import { LSPErrorCodes, ResponseError } from "vscode-languageclient";
import { ACTIONS, Actions, type Offer } from "./actions";
import { needsServer } from "./documents";
import { Edits } from "./edits";
import { Executable } from "./executable";
import { MapPanel } from "./map";
import { offerTools } from "./mcp";
import { messageOf } from "./messages";
import { Models } from "./models";
import { searchRow } from "./pick";
import { Whereabouts } from "./place";
import type { Feedback } from "./protocol";
import { Server } from "./server";
import { Status } from "./status";
import { SideView } from "./view/side";

let running: Server | undefined;

export function activate(context: ExtensionContext): void {
  const log = window.createOutputChannel("Alongside", { log: true });
  const status = new Status();
  const server = (running = new Server(new Executable(context, log), log, status));
  const whereabouts = new Whereabouts();
  const view = new SideView(server, whereabouts, context.extensionUri);
  const edits = new Edits();
  const actions = new Actions(server, edits);
  const map = new MapPanel(server);
  const models = new Models(server, context.globalState, () => {
    view.refreshIn(0);
  });
  const wakeFor = async (document: TextDocument) => {
    if (await needsServer(document)) server.wake();
  };

  context.subscriptions.push(
    log,
    status,
    view,
    edits,
    command("restart", () => server.restart(true)),
    command("showLog", () => {
      log.show(true);
    }),
    command("manageModels", () => models.manage()),
    command("showMap", async () => {
      const place = await whereabouts.placeOrLanguage();
      if (place) await map.show(place);
    }),
    command("find", async () => {
      const place = await whereabouts.placeOrLanguage();
      if (place) await actions.find(place);
    }),
    command("addToContext", async () => {
      const place = whereabouts.place();
      if (!place) throw new Error('Open a source file or a folder first, to ask "what if".');
      await commands.executeCommand("alongside.context.focus", { preserveFocus: true });
      const row = await searchRow(server, place, "What if this project used…");
      if (row) view.suppose({ library: row.library, source: "added" }, true);
    }),
    command("resetContext", () => {
      view.resetContext();
    }),
    command("undoFeedback", ({ subject }: { subject: Feedback }) => actions.undo(subject)),
    command("chooseAction", ({ subject }: { subject: Offer }) => actions.choose(subject)),
    command("openManifest", async (uri: string) => {
      await window.showTextDocument(Uri.parse(uri));
    }),
    command("applyEdit", async (edit: WorkspaceEdit) => {
      await edits.apply(edit);
    }),
    ...[...ACTIONS, "goToCode" as const, "fixCode" as const].map((name) =>
      command(name, ({ subject }: { subject: Offer }) => actions[name](subject)),
    ),
    workspace.onDidChangeConfiguration((change) => server.settingsChanged(change)),
    server.onStart(() => {
      models.offerUpdates().catch((error: unknown) => {
        log.warn(`Could not update the models: ${String(error)}`);
      });
    }),
    env.onDidChangeShell(() => server.resendSettings()),
    // Most manifests have no language of their own, for which the editor could wake us.
    workspace.onDidOpenTextDocument(wakeFor),
  );
  const tools = offerTools(server, (context.extension.packageJSON as { version: string }).version);
  if (tools) context.subscriptions.push(tools);
  for (const document of workspace.textDocuments) void wakeFor(document);
  view.refreshIn(0);
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}

function command(name: string, handler: (argument: never) => Promise<void> | void) {
  return commands.registerCommand(`alongside.${name}`, async (argument: never) => {
    try {
      await handler(argument);
    } catch (error) {
      // A refusal, as of an import that the file has, is an answer and no fault.
      if (error instanceof ResponseError && error.code === LSPErrorCodes.RequestFailed) {
        void window.showInformationMessage(messageOf(error));
      } else if (!(error instanceof CancellationError)) {
        void window.showErrorMessage(messageOf(error));
      }
    }
  });
}
