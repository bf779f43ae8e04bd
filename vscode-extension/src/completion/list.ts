/** Keeps the server's completions out of the way of typing, and of other extensions' rows. */

import {
  type CancellationToken,
  type CompletionContext,
  CompletionList,
  CompletionTriggerKind,
  type Disposable,
  type Position,
  type TextDocument,
  window,
} from "vscode";
import type { ProvideCompletionItemsSignature } from "vscode-languageclient";
import { OtherRows } from "./others";
import { Reopening } from "./reopening";
import { fitRow, hiddenRow, labelOf } from "./rows";

/** What comes before a library's name, or before a further part of one. */
export const TRIGGER_CHARACTERS = [" ", '"', "'", "@", "/", ".", "-", ":", "\\"];

export class Completions implements Disposable {
  private readonly others = new OtherRows();
  private readonly reopening = new Reopening();

  async provide(
    document: TextDocument,
    cursor: Position,
    context: CompletionContext,
    token: CancellationToken,
    askServer: ProvideCompletionItemsSignature,
  ): Promise<CompletionList | undefined> {
    if (this.others.claim(document, cursor)) return undefined;
    const { version } = document;
    const typed = document.lineAt(cursor).text.slice(0, cursor.character);
    const isReopened =
      this.reopening.isUnderWay && context.triggerKind === CompletionTriggerKind.Invoke;
    const reopenAtNextLetter = this.reopening.follow(document, cursor);
    // A row suits the line of one cursor only.
    const hasOneCursor = (window.activeTextEditor?.selections.length ?? 1) === 1;
    const answer = hasOneCursor && (await askServer(document, cursor, context, token));
    if (token.isCancellationRequested) return undefined;
    const isInName = answer instanceof CompletionList;
    if (isReopened && !(isInName && /\w$/.test(typed))) await this.reopening.abandon(token);
    if (!isInName) return undefined;

    const isCurrent = () => document.version === version;
    const isAfterSpace = context.triggerCharacter === " ";
    // In package.json the other rows are npm's, for which each request goes to the network.
    const isJson = document.languageId === "json";
    const asksOthers = !isJson && !isAfterSpace && isCurrent();
    const others = asksOthers ? await this.others.matching(document, cursor) : new Set();
    const rows = isCurrent() ? answer.items.filter((row) => !others.has(labelOf(row))) : [];
    const leads = others.size === 0 && !isAfterSpace;
    for (const row of rows) fitRow(row, document, cursor, leads);

    // While a list is incomplete, VS Code stops filtering other extensions' rows, so Enter could
    // take one that no longer matches. Nor does it ask those that a space has not woken.
    if (leads && rows.length > 0) return new CompletionList(rows, true);
    reopenAtNextLetter();
    // A reopened list has the editor's snippets, which have no place inside quotes.
    const isQuoted = /["'][^"'\s]+$/.test(typed) && !isJson;
    if (leads && isQuoted && !context.triggerCharacter) await this.reopening.abandon(token);
    return new CompletionList(rows.length > 0 || !typed ? rows : [hiddenRow(cursor)]);
  }

  dispose(): void {
    this.reopening.dispose();
  }
}
