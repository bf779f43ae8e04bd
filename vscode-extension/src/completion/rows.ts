/** Fits the server's rows to the way that VS Code filters, sorts and inserts them. */

import {
  CompletionItem,
  EndOfLine,
  type Position,
  Range,
  SnippetString,
  type TextDocument,
} from "vscode";
import { guardedSnippet } from "./snippet";

/** VS Code matches no more of a filter text than this. */
const LONGEST_FILTER = 128;
/** TypeScript puts its auto-imports last with one of these. */
const LAST = "\uffff\uffff";

/**
 * VS Code sorts by how well the filter text matches what was typed, and then by the sort text.
 * Every row gets what was typed as its filter text, so the server's order stands and one more key
 * ends the match. If the row `leads`, the match is exact, and includes the opening quote as that
 * of npm's rows does. If not, it is as weak as can be, so a main server's rows come first.
 */
export function fitRow(
  row: CompletionItem,
  document: TextDocument,
  cursor: Position,
  leads: boolean,
): void {
  if (!(row.range instanceof Range) || typeof row.insertText !== "string") return;
  const line = document.lineAt(cursor);
  const quote = leads && line.text[row.range.start.character - 1] === '"' ? '"' : "";
  const start = row.range.start.translate(0, -quote.length);
  const typed = line.text.slice(start.character, cursor.character);
  const snippet = guardedSnippet(quote + row.insertText, {
    before: withEdits(line.text.slice(0, start.character), cursor.line, row),
    replaced: line.text.slice(start.character, row.range.end.character),
    after: line.text.slice(row.range.end.character),
    eol: document.eol === EndOfLine.CRLF ? "\r\n" : "\n",
  });
  row.insertText = new SnippetString(snippet);
  row.range = new Range(start, line.range.end);
  row.filterText = leads ? typed || " " : typed.padStart(LONGEST_FILTER);
  row.sortText = `${leads ? "" : LAST}${row.sortText ?? ""}`;
}

/** Returns the start of a line once the row's other edits are made, as they are before its own. */
function withEdits(text: string, line: number, { additionalTextEdits = [] }: CompletionItem) {
  return additionalTextEdits
    .filter(({ range }) => range.start.line === line && range.end.character <= text.length)
    .sort((one, other) => other.range.start.compareTo(one.range.start))
    .reduce(
      (edited, { range, newText }) =>
        edited.slice(0, range.start.character) + newText + edited.slice(range.end.character),
      text,
    );
}

/** Returns a row that is never shown. Without one, VS Code would offer the file's own words. */
export function hiddenRow(cursor: Position): CompletionItem {
  const row = new CompletionItem("\0");
  // With nothing before the cursor in its range, a row would match whatever its filter text.
  row.range = new Range(cursor.with({ character: 0 }), cursor);
  return row;
}

export function labelOf({ label }: CompletionItem): string {
  return typeof label === "string" ? label : label.label;
}
