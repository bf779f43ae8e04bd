/** Why no server could be had, in words that say what to do. */

import type { Machine } from "../machine";
import type { CommandFailure } from "../run";
import { OLDEST, type Python } from "./python";

export class Problem extends Error {
  /** `setting` is the one that may mend it. */
  constructor(
    message: string,
    readonly setting?: string,
  ) {
    super(message);
  }
}

const INSTALL_PYTHON: Partial<Record<NodeJS.Platform, string>> = {
  win32: 'with "winget install Python.Python.3.13" or from python.org',
  darwin: 'with "brew install python" or from python.org',
};

export function noPython({ platform }: Machine, chosen: string, old: Python[]): Problem {
  const needs = `Alongside needs Python ${OLDEST} or later`;
  if (chosen) {
    const fault = old[0] ? `is Python ${old[0].version}` : "cannot be run";
    return new Problem(
      `${needs}, and "${chosen}" ${fault}. Correct or clear the setting alongside.python.`,
      "alongside.python",
    );
  }
  const found = old.length ? `only ${versions(old)}` : "none";
  const how = INSTALL_PYTHON[platform] ?? "with your system's package manager";
  return new Problem(
    `${needs}, and found ${found}. Install it ${how}, or give its path in the setting ` +
      "alongside.python. Then try again.",
    "alongside.python",
  );
}

/** `carried` lists the Pythons whose dependencies an offline package holds. */
export function noWheels(tried: Python[], carried: string[]): Problem {
  const message = carried.length
    ? `This offline package of Alongside is for Python ${carried.join(", ")}, and does not ` +
      `suit this machine's Python ${versions(tried)}. Install one of those`
    : `Alongside's dependencies were not found for Python ${versions(tried)}. Check that pip's ` +
      "index is open to you. If that Python is very new, install the one before it";
  return new Problem(`${message}, or give its path in alongside.python.`, "alongside.python");
}

/** Nothing, if the only trouble is that this Python has no wheels: another one may. */
export function problemIn(failure: CommandFailure, storage: string): Problem | undefined {
  const { errors } = failure;
  if (/CERTIFICATE_VERIFY_FAILED|ssl certificate/i.test(errors)) {
    return new Problem(
      "Alongside could not download its dependencies, since pip does not trust the index's " +
        'certificate. Run "pip config set global.cert FILE" with your network\'s, and try again.',
    );
  }
  if (/Retrying \(|connection broken|Max retries|timed out|network|proxy/i.test(errors)) {
    return new Problem(
      "Alongside could not download its dependencies. Connect to the network, or set http.proxy " +
        "or pip's index, and try again. Without a network, install the offline package for " +
        `this machine, alongside-${process.platform}-${process.arch}.vsix.`,
      "http.proxy",
    );
  }
  if (/No space left|not enough space|quota exceeded/i.test(errors)) {
    return new Problem(`Alongside needs more room in ${storage}. Free 300 MB, and try again.`);
  }
  if (/No matching distribution|ResolutionImpossible/.test(errors)) return undefined;
  return new Problem(`Alongside could not set up its server: ${failure.message}`);
}

function versions(pythons: Python[]): string {
  return pythons.map(({ version }) => version).join(", ");
}
