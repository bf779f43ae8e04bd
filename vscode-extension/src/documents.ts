import { languages, type TextDocument, workspace } from "vscode";
import type { TextDocumentFilter } from "vscode-languageclient";
import generated from "./languages.json";

/** The fields of the server's `EditorFiles`, with the editor's ids for the language. */
interface Language {
  title: string;
  ids: string[];
  patterns: string[];
  includedIds: string[];
  including: string[];
}

/** The server's languages. `make languages` generates them from its registry. */
export const LANGUAGES: Record<string, Language> = generated;
const SCHEMES = ["file", "untitled", "vscode-notebook-cell"];

const ALL = Object.values(LANGUAGES);
const INCLUDING = `**/{${ALL.flatMap(({ including }) => including).join(",")}}`;
// By name, since VS Code has no language for most of these. The server has the last word.
const PATTERNS = ALL.flatMap(({ patterns }) => patterns);

const CODE = ALL.flatMap(({ ids }) => ids).flatMap((language) =>
  SCHEMES.map((scheme) => ({ language, scheme })),
);
const SERVED = [...CODE, ...PATTERNS.map((pattern) => ({ pattern, scheme: "file" }))];
/** What VS Code calls a list of requirements that a manifest includes under some other name. */
const LISTS = ALL.flatMap(({ includedIds }) => includedIds).map((language) => ({
  language,
  scheme: "file",
}));

/** A manifest can include a file of any name, which the server must not edit from stale text. */
export const SENT = [...CODE, { scheme: "file" }] satisfies TextDocumentFilter[];
export const COMPLETED = [...SERVED, ...LISTS] satisfies TextDocumentFilter[];

export function isServed(document: TextDocument): boolean {
  return languages.match(SERVED, document) > 0;
}

/** Whether a document is served, or may be a list that a manifest includes. */
export async function needsServer(document: TextDocument): Promise<boolean> {
  if (isServed(document)) return true;
  if (!languages.match(LISTS, document)) return false;
  return (await workspace.findFiles(INCLUDING, undefined, 1)).length > 0;
}

export function titleOf(language: string): string {
  return LANGUAGES[language]?.title ?? language;
}
