/** The side view: keeps its four sections in step with the editor, while any of them shows. */

import * as path from "node:path";
import { commands, Disposable, TreeItemCheckboxState, window, workspace } from "vscode";
import type { Offer } from "../actions";
import { messageOf } from "../messages";
import type { Whereabouts } from "../place";
import type { Feedback, InContext, Place, Row, Suggestions } from "../protocol";
import type { Server } from "../server";
import { categoryNodes, contextNode, feedbackNode } from "./nodes";
import { Tree } from "./tree";

const TYPING_PAUSE_MS = 700;
const INDEXING_PAUSE_MS = 1000;

export class SideView {
  private readonly file = new Tree<Offer>("alongside.file");
  private readonly project = new Tree<Offer>("alongside.project");
  private readonly context = new Tree<InContext>("alongside.context");
  private readonly feedback = new Tree<Feedback>("alongside.feedback");
  private readonly trees = [this.file, this.project, this.context, this.feedback];
  private readonly listeners: Disposable;
  /** The "what if", which holds for one project and language. */
  private supposed = { about: "", added: new Set<string>(), off: new Set<string>() };
  private timer: NodeJS.Timeout | undefined;
  private refreshes = 0;

  constructor(
    private readonly server: Server,
    private readonly whereabouts: Whereabouts,
  ) {
    const refresh = () => {
      this.refreshIn(0);
    };
    this.listeners = Disposable.from(
      ...this.trees,
      ...this.trees.map((tree) => tree.view.onDidChangeVisibility(refresh)),
      server.onChange(refresh),
      window.onDidChangeActiveTextEditor(refresh),
      window.onDidChangeActiveNotebookEditor(refresh),
      // Another window, or a package manager in a terminal, may have changed things.
      window.onDidChangeWindowState(refresh),
      workspace.onDidSaveTextDocument(refresh),
      workspace.onDidChangeWorkspaceFolders(refresh),
      workspace.onDidChangeConfiguration(() => {
        this.refreshIn(TYPING_PAUSE_MS);
      }),
      workspace.onDidChangeTextDocument(({ document }) => {
        if (document.uri.scheme !== "output") this.refreshIn(TYPING_PAUSE_MS);
      }),
      this.context.view.onDidChangeCheckboxState(({ items }) => {
        for (const [{ subject }, state] of items) {
          if (subject) this.suppose(subject, state === TreeItemCheckboxState.Checked);
        }
      }),
    );
  }

  suppose({ library, source }: Omit<InContext, "on">, on: boolean): void {
    if (source === "added") this.supposed.added.add(library);
    if (on) this.supposed.off.delete(library);
    else this.supposed.off.add(library);
    this.refreshIn(0);
  }

  resetContext(): void {
    this.supposed = { ...this.supposed, added: new Set(), off: new Set() };
    this.refreshIn(0);
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.listeners.dispose();
  }

  refreshIn(delay: number): void {
    clearTimeout(this.timer);
    const turn = ++this.refreshes;
    this.timer = setTimeout(() => {
      this.refresh(() => turn === this.refreshes).catch((error: unknown) => {
        if (turn === this.refreshes) this.clear(messageOf(error));
      });
    }, delay);
  }

  private async refresh(isLatest: () => boolean): Promise<void> {
    const place = this.whereabouts.place();
    if (!this.trees.some((tree) => tree.view.visible)) return;
    this.server.wake();
    if (this.server.isRunning) void this.showFeedback();
    if (!this.server.isRunning || place === undefined) {
      this.clear("");
      return;
    }
    const { about, added, off } = this.supposed;
    const params = { ...place, with: [...added], without: [...off] };
    const answer = await this.server.ask("suggestions", params);
    if (!isLatest()) return;
    const isSupposing = added.size + off.size > 0;
    this.supposed.about = `${answer.language} ${answer.root ?? ""}`;
    if (isSupposing && about && about !== this.supposed.about) {
      this.resetContext();
      return;
    }
    this.show(place, answer, isSupposing);
    if (!answer.indexed) this.refreshIn(INDEXING_PAUSE_MS);
  }

  /** Feedback that cannot be read must not cost the user the suggestions. */
  private async showFeedback(): Promise<void> {
    try {
      this.feedback.show((await this.server.ask("feedbackList", {})).map(feedbackNode));
    } catch (error) {
      this.feedback.show([], "", messageOf(error));
    }
  }

  private show(place: Place, answer: Suggestions, isSupposing: boolean): void {
    const at = { ...place, language: answer.language };
    const inFile = answer.file !== null;
    const most = workspace.getConfiguration("alongside").get("viewSuggestions", 6);
    const nodes = (rows: Row[]) =>
      categoryNodes(rows.slice(0, most).map((row) => ({ row, place: at, inFile })));
    const heading = (file = "") => path.basename(file) + (isSupposing ? " (what if)" : "");
    const name = inFile ? heading(this.whereabouts.document()?.fileName) : "";
    this.file.show(nodes(answer.file ?? []), name);
    this.project.show(nodes(answer.project), answer.root ? heading(answer.root) : "");
    this.context.show(answer.context.map(contextNode));
    void commands.executeCommand("setContext", "alongside.supposing", isSupposing);
  }

  private clear(message: string): void {
    this.file.show([], "", message);
    this.project.show([]);
    this.context.show([]);
  }
}
