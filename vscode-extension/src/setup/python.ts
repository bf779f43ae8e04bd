/** Finds the Pythons that could run the server. */

import { commandFolders, isProgram, type Machine, meanings, pathsOf, programIn } from "../machine";
import { probe, type Run } from "../run";
import { pythons } from "./platforms.json";

export interface Python {
  program: string;
  /** Such as "3.12". */
  version: string;
}

// Also valid in Python 2, whose version is worth reporting.
const VERSION = "import sys; print('%d.%d' % sys.version_info[:2])";
const NEWEST_FIRST = [...pythons].reverse();

export const OLDEST = String(pythons[0]);

export function isRecent({ version }: Python): boolean {
  return version.localeCompare(OLDEST, "en", { numeric: true }) >= 0;
}

/** Those on PATH, then those in the places where installers put one without adding it there. */
export function pythonPaths(machine: Machine): string[] {
  const paths = pathsOf(machine);
  const isWindows = machine.platform === "win32";
  const conda = ["miniforge3", "miniconda3", "anaconda3"].map((name) =>
    paths.join(machine.home, name, isWindows ? "" : "bin"),
  );
  const folders = [...commandFolders(machine), ...installerFolders(machine), ...conda];
  const names = isWindows
    ? ["python", "py"]
    : ["python3", "python", ...NEWEST_FIRST.map((version) => `python${version}`)];
  const all = folders.flatMap((folder) => names.map((name) => programIn(machine, folder, name)));
  // Apple's is too old, and running it may open a dialog that offers the developer tools.
  return [...new Set(all)].filter(
    (file) => machine.platform !== "darwin" || !file.startsWith("/usr/bin/"),
  );
}

/** One Python of each version, or only the `chosen` one. Each is run only when it is asked for. */
export async function* findPythons(chosen: string, options: Run): AsyncGenerator<Python> {
  const { machine } = options;
  const files = chosen ? meanings(machine, chosen) : pythonPaths(machine);
  const seen = new Set<string>();
  for (const program of files.filter((file) => isProgram(machine, file))) {
    const version = await probe([program, "-E", "-S", "-c", VERSION], options);
    if (version !== undefined && /^\d+\.\d+$/.test(version) && !seen.has(version)) {
      seen.add(version);
      yield { program, version };
    }
  }
}

function installerFolders(machine: Machine): string[] {
  if (machine.platform !== "win32") {
    const framework = "/Library/Frameworks/Python.framework/Versions/Current/bin";
    return ["/opt/homebrew/bin", "/usr/local/bin", framework];
  }
  const paths = pathsOf(machine);
  const local = machine.env.LOCALAPPDATA ?? paths.join(machine.home, "AppData", "Local");
  return NEWEST_FIRST.map((version) =>
    paths.join(local, "Programs", "Python", `Python${version.replace(".", "")}`),
  );
}
