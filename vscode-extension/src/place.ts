/** Where the user is working, as the server's requests take it. */

import { NotebookCellKind, type TextDocument, window, workspace } from "vscode";
import { isServed, LANGUAGES } from "./documents";
import type { Place } from "./protocol";

export class Whereabouts {
  private last: TextDocument | undefined;

  /** The file in the editor. A look at the map, the log or a README does not change it. */
  document(): TextDocument | undefined {
    const cells = window.activeNotebookEditor?.notebook.getCells() ?? [];
    const candidates = [
      window.activeTextEditor?.document,
      cells.find((cell) => cell.kind === NotebookCellKind.Code)?.document,
      this.last && isInTab(this.last) ? this.last : undefined,
    ];
    this.last = candidates.find((each) => each && isServed(each));
    return this.last;
  }

  /** That file, or else the workspace's first folder. */
  place(): { uri: string } | undefined {
    const uri = this.document()?.uri ?? workspace.workspaceFolders?.[0]?.uri;
    return uri && { uri: uri.toString() };
  }

  /** In an empty window the user is asked for a language. */
  async placeOrLanguage(): Promise<Place | undefined> {
    const place = this.place();
    if (place) return place;
    const items = Object.entries(LANGUAGES).map(([name, { title }]) => ({ label: title, name }));
    const chosen = await window.showQuickPick(items, { title: "Which language?" });
    return chosen && { language: chosen.name };
  }
}

/** The editor keeps a document for a while after its tab has closed. A cell has its book's path. */
function isInTab(document: TextDocument): boolean {
  return (
    !document.isClosed &&
    window.tabGroups.all
      .flatMap((group) => group.tabs)
      .some(
        ({ input }) =>
          (input as Partial<TextDocument> | undefined)?.uri?.path === document.uri.path,
      )
  );
}
