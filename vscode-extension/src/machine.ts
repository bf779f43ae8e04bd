/** Where programs are on this machine. Nothing here needs the editor, or reads `process` itself. */

import { accessSync, constants, lstatSync, statSync } from "node:fs";
import { homedir } from "node:os";
import * as path from "node:path";

/** In a remote window this is the remote machine, since the extension runs beside the files. */
export interface Machine {
  platform: NodeJS.Platform;
  env: NodeJS.ProcessEnv;
  home: string;
}

export function thisMachine(): Machine {
  return { platform: process.platform, env: process.env, home: homedir() };
}

export function pathsOf({ platform }: Machine): path.PlatformPath {
  return platform === "win32" ? path.win32 : path.posix;
}

/** Only absolute ones: a relative entry would lead into whichever folder is open. */
export function commandFolders(machine: Machine): string[] {
  const paths = pathsOf(machine);
  const listed = (machine.env.PATH ?? "").split(paths.delimiter);
  return [
    ...listed.map((entry) => entry.replaceAll('"', "")).filter((entry) => paths.isAbsolute(entry)),
    // pipx and uv install here, and an editor started from the desktop often lacks it on PATH.
    paths.join(machine.home, ".local", "bin"),
  ];
}

export function scriptsOf(machine: Machine, environment: string): string {
  return pathsOf(machine).join(environment, machine.platform === "win32" ? "Scripts" : "bin");
}

export function programIn(machine: Machine, folder: string, name: string): string {
  const needsSuffix = machine.platform === "win32" && !/\.exe$/i.test(name);
  return pathsOf(machine).resolve(folder, needsSuffix ? `${name}.exe` : name);
}

/** The files that a command's name or path may mean. No open folder has a say. */
export function meanings(machine: Machine, command: string): string[] {
  const isName = pathsOf(machine).basename(command) === command;
  const folders = isName ? commandFolders(machine) : [machine.home];
  return folders.map((folder) => programIn(machine, folder, command.replace(/^~(?=[/\\])/, ".")));
}

export function isProgram(machine: Machine, file: string): boolean {
  try {
    // The Microsoft Store's Python is an alias that can be started but not followed.
    if (machine.platform === "win32") return !lstatSync(file).isDirectory();
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}
