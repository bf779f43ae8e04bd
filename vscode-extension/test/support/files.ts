import { mkdirSync, writeFileSync } from "node:fs";
import * as path from "node:path";

export type Files = Record<string, string>;

/** The project's own environment, which `make` has set up. Tests run in vscode-extension/. */
export const SCRIPTS = path.resolve("../.venv/bin");

/** A text that begins with `#!` becomes a program. */
export function write(folder: string, files: Files): void {
  for (const [name, text] of Object.entries(files)) {
    const file = path.join(folder, name);
    mkdirSync(path.dirname(file), { recursive: true });
    writeFileSync(file, text, { mode: text.startsWith("#!") ? 0o755 : 0o644 });
  }
}

export function script(...lines: string[]): string {
  return ["#!/bin/sh", ...lines, ""].join("\n");
}

export const PYTHON = script(`exec '${SCRIPTS}/python' "$@"`);
