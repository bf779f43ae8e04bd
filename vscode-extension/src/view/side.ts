/** The side view: keeps its sections in step with the editor, while any of them shows. */

import { commands, Disposable, TreeItemCheckboxState, type Uri, window, workspace } from "vscode";
import { messageOf } from "../messages";
import type { Whereabouts } from "../place";
import type { Feedback, InContext, Suggestions } from "../protocol";
import type { Server } from "../server";
import { Cards } from "./cards";
import type { Section } from "./content";
import { contextNode, feedbackNode } from "./nodes";
import { notice, NOTICES, sectionsFor } from "./sections";
import { Tree } from "./tree";

const TYPING_PAUSE_MS = 700;
const INDEXING_PAUSE_MS = 1000;

export class SideView {
  private readonly cards: Cards;
  private readonly context = new Tree<InContext>("alongside.context");
  private readonly feedback = new Tree<Feedback>("alongside.feedback");
  private readonly trees = [this.context, this.feedback];
  private readonly listeners: Disposable;
  /** The "what if", which holds for one project and language. */
  private supposed = { about: "", added: new Set<string>(), off: new Set<string>() };
  private timer: NodeJS.Timeout | undefined;
  private refreshes = 0;

  constructor(
    private readonly server: Server,
    private readonly whereabouts: Whereabouts,
    extension: Uri,
  ) {
    this.cards = new Cards(extension);
    const refresh = () => {
      this.refreshIn(0);
    };
    this.listeners = Disposable.from(
      this.cards,
      this.cards.onDidChangeVisibility(refresh),
      ...this.trees,
      ...this.trees.map((tree) => tree.view.onDidChangeVisibility(refresh)),
      server.onChange(refresh),
      window.onDidChangeActiveTextEditor(refresh),
      window.onDidChangeActiveNotebookEditor(refresh),
      // Closing a tab in the background changes no editor.
      window.tabGroups.onDidChangeTabs(({ closed }) => {
        if (closed.length) refresh();
      }),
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
          this.suppose(subject, state === TreeItemCheckboxState.Checked);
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
        if (turn === this.refreshes) this.clear(notice(messageOf(error)));
      });
    }, delay);
  }

  private async refresh(isLatest: () => boolean): Promise<void> {
    const place = this.whereabouts.place();
    if (!this.cards.visible && !this.trees.some((tree) => tree.view.visible)) return;
    this.server.wake();
    if (this.server.isRunning) void this.showFeedback();
    if (!this.server.isRunning || place === undefined) {
      this.clear(NOTICES[this.server.state ?? "starting"]);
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
    this.show(place.uri, answer, isSupposing);
    if (!answer.indexed) this.refreshIn(INDEXING_PAUSE_MS);
  }

  /** Feedback that cannot be read must not cost the user the suggestions. */
  private async showFeedback(): Promise<void> {
    try {
      this.feedback.show((await this.server.ask("feedbackList", {})).map(feedbackNode));
    } catch (error) {
      this.feedback.show([], messageOf(error));
    }
  }

  private show(uri: string, answer: Suggestions, isSupposing: boolean): void {
    const most = workspace.getConfiguration("alongside").get("viewSuggestions", 6);
    const fileName = this.whereabouts.document()?.fileName ?? "";
    const sections = sectionsFor(answer, { uri, fileName, isSupposing, most });
    this.cards.show({ about: `${uri} ${String(isSupposing)}`, sections });
    const ifNone = answer.projects.length ? "Choose a project above." : "";
    this.context.show(answer.context.map(contextNode), answer.context.length ? "" : ifNone);
    void commands.executeCommand("setContext", "alongside.supposing", isSupposing);
  }

  private clear(section: Section): void {
    this.cards.show({ about: "", sections: [section] });
    this.context.show([]);
  }
}
