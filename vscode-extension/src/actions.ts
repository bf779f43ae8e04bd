/** What can be done with a library, from the side view or from a search. */

import { commands, env, type QuickPickItem, Uri, window, workspace } from "vscode";
import { TextDocumentEdit, type WorkspaceEdit } from "vscode-languageclient";
import type { Edits } from "./edits";
import { showInstruction } from "./instruction";
import { plain } from "./messages";
import { pickRow, searchRow, showRows } from "./pick";
import type { Feedback, Place, Row, Verdict } from "./protocol";
import type { Server } from "./server";
import { typeInTerminal } from "./terminal";

/** A library as it was suggested at a place. `inFile` says whether an import can go there. */
export interface Offer {
  row: Row;
  place: Place & { language: string };
  inFile: boolean;
}

const ALTERNATIVES = 10;
const MESSAGE_MS = 6000;

const MENU = [
  { action: "add", label: "$(add) Add" },
  { action: "addImport", label: "$(file-code) Add Import" },
  { action: "addDependency", label: "$(package) Add Dependency" },
  { action: "install", label: "$(terminal) Install in Terminal" },
  { action: "showAlternatives", label: "$(arrow-swap) Show Alternatives" },
  { action: "openPage", label: "$(link-external) Open Page" },
  { action: "markUseful", label: "$(thumbsup) Useful" },
  { action: "neverSuggest", label: "$(eye-closed) Never Suggest" },
] as const;

export type Action = (typeof MENU)[number]["action"];
export const ACTIONS = MENU.map(({ action }) => action);

/** The actions that make sense for an offer. */
export function actionsFor({ row, place, inFile }: Offer): Action[] {
  const canDeclare = row.package !== null && place.uri !== undefined;
  const isLibrary = row.kind === "companion" || row.status !== "standard";
  // Hand-written code needs a particular name of the library, which its fix imports.
  const canImport = inFile && row.statement !== null && !row.at;
  const able: Partial<Record<Action, boolean>> = {
    add: canImport || (canDeclare && !row.at),
    addImport: canImport,
    addDependency: canDeclare,
    install: canDeclare,
    // A part of the language need not be a library that the server knows.
    showAlternatives: isLibrary,
    markUseful: isLibrary,
    neverSuggest: isLibrary,
    openPage: /^https?:\/\//.test(row.link ?? ""),
  };
  return ACTIONS.filter((action) => able[action] ?? true);
}

export class Actions implements Record<Action, (offer: Offer) => Promise<void>> {
  private lastTaken = Promise.resolve();

  constructor(
    private readonly server: Server,
    private readonly edits: Edits,
  ) {}

  async find(place: Place): Promise<void> {
    const row = await searchRow(this.server, place, "Find a library");
    if (!row) return;
    // Only the server can tell a folder's language, or a manifest from a source file.
    const { language, file } = await this.server.ask("suggestions", { ...place, count: 0 });
    await this.choose({ row, place: { ...place, language }, inFile: file !== null });
  }

  /** All of the actions, for the keyboard. */
  async choose(offer: Offer): Promise<void> {
    const { row } = offer;
    const notes: Partial<Record<Action, string | null>> = {
      add: offer.inFile && row.statement && row.package ? "the import and the dependency" : null,
      addImport: row.statement,
      addDependency: row.package,
      openPage: row.link,
    };
    const items = MENU.filter(({ action }) => actionsFor(offer).includes(action)).map(
      (item) => ({ ...item, description: notes[item.action] ?? "" }) satisfies QuickPickItem,
    );
    const title = row.description ? `${row.library}: ${row.description}` : row.library;
    const chosen = await window.showQuickPick(items, { title, placeHolder: row.reason });
    if (chosen) await this[chosen.action](offer);
  }

  async goToCode({ row: { at }, place }: Offer): Promise<void> {
    if (!at) return;
    const uri = at.path ? Uri.file(at.path) : Uri.parse(place.uri ?? "");
    const document = await workspace.openTextDocument(uri);
    const { range } = document.lineAt(Math.min(at.line, document.lineCount) - 1);
    await window.showTextDocument(document, { selection: range });
  }

  async fixCode(offer: Offer): Promise<void> {
    await this.goToCode(offer);
    await commands.executeCommand("editor.action.quickFix");
  }

  add(offer: Offer): Promise<void> {
    return this.take("add", offer);
  }

  addImport(offer: Offer): Promise<void> {
    return this.take("addImport", offer);
  }

  addDependency(offer: Offer): Promise<void> {
    return this.take("addDependency", offer);
  }

  async install(offer: Offer): Promise<void> {
    const instruction = await this.ask("installCommand", offer);
    const { command, folder } = instruction;
    await (command ? typeInTerminal(command, folder) : showInstruction(instruction));
  }

  async showAlternatives(offer: Offer): Promise<void> {
    const { library } = offer.row;
    const params = { ...offer.place, library, count: ALTERNATIVES };
    const rows = await this.server.ask("alternatives", params);
    const row = await pickRow(`Alternatives to ${library}`, (picker) => {
      showRows(picker, rows, "No alternative is known");
    });
    if (row) await this.choose({ ...offer, row });
  }

  async openPage({ row }: Offer): Promise<void> {
    if (row.link) await env.openExternal(Uri.parse(row.link, true));
  }

  markUseful(offer: Offer): Promise<void> {
    return this.judge(offer, "useful", "will rank higher");
  }

  neverSuggest(offer: Offer): Promise<void> {
    return this.judge(offer, "never", "will not be suggested again");
  }

  async undo({ language, library }: Omit<Feedback, "verdict">): Promise<void> {
    await this.server.ask("feedback", { language, library, verdict: null });
  }

  private async judge({ row, place }: Offer, verdict: Verdict, effect: string): Promise<void> {
    const about = { language: place.language, library: row.library };
    await this.server.ask("feedback", { ...about, verdict });
    if (await window.showInformationMessage(plain(`${row.library} ${effect}.`), "Undo")) {
      await this.undo(about);
    }
  }

  /** One at a time, since each edit is made for the text that the last one left. */
  private take(request: "add" | "addImport" | "addDependency", offer: Offer): Promise<void> {
    const taking = this.lastTaken.then(async () => {
      const { title, edit, message, ...rest } = await this.ask(request, offer);
      if (edit) {
        const { client } = await this.server.running();
        const converted = await client.protocol2CodeConverter.asWorkspaceEdit(edit);
        if (!isCurrent(edit) || !(await this.edits.apply(converted))) {
          throw new Error("The file changed in the meantime, so it was left alone. Try again.");
        }
        window.setStatusBarMessage(`$(check) ${title ?? ""}`, MESSAGE_MS);
      }
      if (message) void showInstruction({ message, ...rest });
    });
    this.lastTaken = taking.catch(() => undefined);
    return taking;
  }

  private ask<Name extends "add" | "addImport" | "addDependency" | "installCommand">(
    request: Name,
    { row, place }: Offer,
  ) {
    return this.server.ask(request, { ...place, library: row.library });
  }
}

/** The converter drops the versions that the edit was made for. */
function isCurrent({ documentChanges = [] }: WorkspaceEdit): boolean {
  return documentChanges
    .filter((change) => TextDocumentEdit.is(change))
    .every(({ textDocument: { uri, version } }) => {
      const open = workspace.textDocuments.find((each) => each.uri.toString() === uri);
      return version === null || open?.version === version;
    });
}
