import { accessSync, constants, statSync } from "node:fs";
import { homedir } from "node:os";
import * as path from "node:path";
import { workspace } from "vscode";

const IS_WINDOWS = process.platform === "win32";

/** The absolute path of the server's command, so that no search of a working folder is needed. */
export function findServer(setting: string): string | undefined {
  const command = (setting || "alongside").replace(/^~(?=[/\\])/, homedir);
  const isBareName = path.basename(command) === command;
  const folders = isBareName ? commandFolders() : trustedFolders();
  const candidates = path.isAbsolute(command)
    ? [command]
    : folders.map((folder) => path.join(folder, command.replace("${workspaceFolder}", ".")));
  return candidates
    .flatMap((candidate) => (IS_WINDOWS ? [`${candidate}.exe`, candidate] : [candidate]))
    .find(isExecutable);
}

function commandFolders(): string[] {
  return [
    ...(process.env.PATH ?? "").split(path.delimiter).filter((folder) => path.isAbsolute(folder)),
    // pipx and uv install here, and an editor started from the desktop often lacks it on PATH.
    path.join(homedir(), ".local", "bin"),
    ...trustedFolders().map((folder) => path.join(folder, ".venv", IS_WINDOWS ? "Scripts" : "bin")),
  ];
}

function trustedFolders(): string[] {
  const folders = workspace.isTrusted ? (workspace.workspaceFolders ?? []) : [];
  return folders.map((folder) => folder.uri.fsPath);
}

function isExecutable(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}
