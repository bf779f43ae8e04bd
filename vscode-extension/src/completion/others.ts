/** The rows that other extensions offer at a place. */

import {
  commands,
  type CompletionItem,
  CompletionItemKind,
  type CompletionList,
  type Position,
  Range,
  type TextDocument,
} from "vscode";
import { labelOf } from "./rows";

export class OtherRows {
  /** To ask every extension is to ask ourselves too. */
  private readonly asked = new Set<string>();

  /** Returns whether a request is the one that `matching` has made, and then only once. */
  claim(document: TextDocument, cursor: Position): boolean {
    return this.asked.delete(keyOf(document, cursor));
  }

  /** Returns the labels of those that the editor may show, without its own words and snippets. */
  async matching(document: TextDocument, cursor: Position): Promise<Set<string>> {
    const key = keyOf(document, cursor);
    const line = document.lineAt(cursor).text.slice(0, cursor.character);
    this.asked.add(key);
    try {
      const { items } = await commands.executeCommand<CompletionList>(
        "vscode.executeCompletionItemProvider",
        document.uri,
        cursor,
      );
      const isOwnToEditor = ({ kind }: CompletionItem) =>
        kind === CompletionItemKind.Text || kind === CompletionItemKind.Snippet;
      return new Set(items.filter((row) => !isOwnToEditor(row) && mayShow(row, line)).map(labelOf));
    } finally {
      this.asked.delete(key);
    }
  }
}

/** Whether a row has the typed letters in their order, which is the least that VS Code asks. */
function mayShow(row: CompletionItem, line: string): boolean {
  const range = row.range instanceof Range ? row.range : row.range?.inserting;
  const text = (row.filterText ?? labelOf(row)).toLowerCase();
  let next = 0;
  for (const letter of line.slice(range?.start.character).trimStart().toLowerCase()) {
    next = text.indexOf(letter, next) + 1;
    if (next === 0) return false;
  }
  return true;
}

function keyOf({ uri }: TextDocument, { line, character }: Position): string {
  return [uri.toString(), line, character].join(" ");
}
