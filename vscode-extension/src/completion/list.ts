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
import { isCode } from "../documents";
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
    const endsWord = /\w$/.test(document.lineAt(cursor).text.slice(0, cursor.character));
    const isReopened =
      this.reopening.isUnderWay && context.triggerKind === CompletionTriggerKind.Invoke;
    const reopenAtNextLetter = this.reopening.follow(document, cursor);
    // A row suits the line of one cursor only.
    const hasOneCursor = (window.activeTextEditor?.selections.length ?? 1) === 1;
    const answer = hasOneCursor && (await askServer(document, cursor, context, token));
    if (token.isCancellationRequested) return undefined;
    const isInName = answer instanceof CompletionList;
    if (isReopened && !(isInName && endsWord)) await this.reopening.abandon(token);
    if (!isInName) return undefined;

    const offered = () => (document.version === version ? answer.items : []);
    const isAfterSpace = context.triggerCharacter === " ";
    const mayHaveOthers = isCode(document) && !isAfterSpace && offered().length > 0;
    const others = mayHaveOthers ? await this.others.matching(document, cursor) : new Set();
    const rows = offered().filter((row) => !others.has(labelOf(row)));
    for (const row of rows) fitRow(row, document, cursor);

    // While a list is incomplete, VS Code stops filtering other extensions' rows, so Enter could
    // take one that no longer matches. Nor does it ask those that a space has not woken.
    if (rows.length > 0 && others.size === 0 && !isAfterSpace)
      return new CompletionList(rows, true);
    reopenAtNextLetter();
    return new CompletionList(
      rows.length > 0 || cursor.character === 0 ? rows : [hiddenRow(cursor)],
    );
  }

  dispose(): void {
    this.reopening.dispose();
  }
}
