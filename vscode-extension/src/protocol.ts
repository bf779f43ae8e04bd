/** The server's own requests, as docs/internals/protocol.md describes them. */

import type { WorkspaceEdit } from "vscode-languageclient";

/** `uri` is a document's or a folder's. Without one, `language` is needed. */
export interface Place {
  uri?: string;
  language?: string;
}

export interface Row {
  library: string;
  package: string | null;
  reason: string;
  /** Null for a tool or plug-in that nobody imports. */
  statement: string | null;
  category: string | null;
  description: string | null;
  status: string;
  link: string | null;
  kind: "handmade" | "replacement" | "companion";
  /** The package that a replacement takes the place of. */
  replaces: string | null;
  /** Where the code does by hand what the library does. `line` counts from 1. */
  at: { path: string | null; line: number } | null;
}

export interface InContext {
  library: string;
  source: "file" | "project" | "added";
  on: boolean;
}

export interface Suggestions {
  language: string;
  root: string | null;
  indexed: boolean;
  file: Row[] | null;
  project: Row[];
  context: InContext[];
  /** Those inside a folder that declares nothing itself. `manifest` is a URI. */
  projects: { root: string; language: string; manifest: string }[];
}

export type Verdict = "useful" | "never";

export interface Feedback {
  language: string;
  library: string;
  verdict: Verdict;
}

/** What is left to the user: a `command` to run in `folder`, or a `snippet` for a manifest. */
export interface Instruction {
  message: string;
  command?: string;
  folder?: string;
  snippet?: string;
}

/** An edit, an instruction, or both. */
export interface Step extends Partial<Instruction> {
  title?: string;
  edit?: WorkspaceEdit;
}

type About = Place & { library: string };

/** Each request's parameters and its answer. */
export interface Requests {
  suggestions: [Place & { count?: number; with?: string[]; without?: string[] }, Suggestions];
  add: [About, Step];
  addImport: [About, Step];
  addDependency: [About, Step];
  installCommand: [About, Instruction];
  search: [Place & { text: string; count: number }, Row[]];
  alternatives: [About & { count: number }, Row[]];
  map: [Place, { html: string }];
  feedback: [{ language: string; library: string; verdict: Verdict | null }, null];
  feedbackList: [Record<string, never>, Feedback[]];
}
