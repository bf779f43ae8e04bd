/**
 * VS Code leaves the last list on show while it waits for the next, and Enter takes its first row
 * without asking the extension. So each row is a snippet that reads the line when it is taken. If
 * the line has changed since the row was offered, it keeps the line and starts a new one.
 */

/** The line for which a row was offered, in three parts, and the document's line ending. */
export interface Line {
  before: string;
  replaced: string;
  after: string;
  eol: string;
}

/** Returns a snippet that stands in place of `replaced` and `after`. */
export function guardedSnippet(text: string, { before, replaced, after, eol }: Line): string {
  const unchanged = pattern(before + replaced + after);
  const indent = /^\s*/.exec(before)?.[0] ?? "";
  const rowOrChangedLine = fromLine(
    `${unchanged}|.{${String(before.length)}}(.*)`,
    `\${1:-${literal(text.replace(/\r?\n/g, eol))}}\${1:+${eol}${indent}}`,
  );
  const afterRow = after && fromLine(`(${unchanged})|.*`, `\${1:+${literal(after)}}`);
  return `${rowOrChangedLine}$0${afterRow}`;
}

/** Returns a variable whose value is `format`, filled from a match of the whole line. */
function fromLine(regex: string, format: string): string {
  return `\${TM_CURRENT_LINE/^(?:${regex})$/${format}/s}`;
}

function literal(text: string): string {
  return text.replace(/[$}\\]/g, "\\$&");
}

/** Returns a regular expression for exactly `text`, with nothing that a snippet must escape. */
function pattern(text: string): string {
  return text.replace(/\W/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
}
