/**
 * Asks again for completions once typing pauses. VS Code itself does not inside quotes, nor while
 * it shows a complete list.
 */

import {
  type CancellationToken,
  commands,
  type Disposable,
  languages,
  type Position,
  type TextDocument,
  type TextDocumentChangeEvent,
  window,
  workspace,
} from "vscode";

const PAUSE_MS = 120;

interface Name {
  document: TextDocument;
  /** Moves on with each letter that is typed. */
  end: Position;
  hasGrown: boolean;
  isWanted: boolean;
}

export class Reopening implements Disposable {
  private name: Name | undefined;
  private timer: NodeJS.Timeout | undefined;
  private underWay = 0;
  private readonly listener = workspace.onDidChangeTextDocument((event) => {
    this.changed(event);
  });

  get isUnderWay(): boolean {
    return this.underWay > 0;
  }

  /** Follows the name at a cursor. Returns a function that asks for a new list once it grows. */
  follow(document: TextDocument, end: Position): () => void {
    const name = (this.name = { document, end, hasGrown: false, isWanted: false } as Name);
    this.schedule();
    return () => {
      name.isWanted = true;
      this.schedule();
    };
  }

  /** Shows no list for a request. None opens before we answer, so we wait until it is cancelled. */
  async abandon(token: CancellationToken): Promise<void> {
    if (token.isCancellationRequested) return;
    void commands.executeCommand("hideSuggestWidget");
    await new Promise((resolve) => token.onCancellationRequested(resolve));
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.listener.dispose();
  }

  private changed({ document, contentChanges: [change] }: TextDocumentChangeEvent): void {
    const { name } = this;
    if (name?.document !== document || !change) return;
    if (change.range.start.isEqual(name.end) && /^\w$/.test(change.text)) {
      name.end = name.end.translate(0, 1);
      name.hasGrown = true;
    } else {
      this.name = undefined;
    }
    this.schedule();
  }

  private schedule(): void {
    clearTimeout(this.timer);
    const { name } = this;
    if (name?.hasGrown && name.isWanted) {
      this.timer = setTimeout(() => void this.reopen(name), PAUSE_MS);
    }
  }

  private async reopen({ document, end }: Name): Promise<void> {
    const editor = window.activeTextEditor;
    if (editor?.document !== document || !editor.selection.active.isEqual(end)) return;
    this.underWay++;
    // The command opens only a list that is closed. A new provider renews one that is open.
    const provider = languages.registerCompletionItemProvider(document.languageId, {
      provideCompletionItems: () => undefined,
    });
    provider.dispose();
    try {
      await commands.executeCommand("editor.action.triggerSuggest", { auto: true });
    } finally {
      this.underWay--;
    }
  }
}
