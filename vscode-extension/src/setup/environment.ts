/**
 * The private environment that is made from the bundled wheels.
 *
 * Each attempt has a folder of its own, and marks it only when it is whole. So two windows need no
 * lock, and a set-up that is cut short leaves nothing that could be mistaken for a server.
 */

import { existsSync } from "node:fs";
import * as fs from "node:fs/promises";
import * as path from "node:path";
import { type Machine, programIn, scriptsOf } from "../machine";
import { type Command, CommandFailure, probe, type Run, run } from "../run";
import { noPython, noWheels, problemIn } from "./problems";
import { findPythons, isRecent, type Python } from "./python";

/** The `bundle.json` that scripts/package.mjs puts beside the wheels. */
export interface Bundle {
  /** Changes whenever the server's wheel does. */
  id: string;
  server: string;
  pip: string;
  /** The Pythons whose dependencies are there too. Empty unless the package is an offline one. */
  pythons: string[];
}

const READY = "ready";
// A window that has not been reloaded since an update still runs the server from before it.
const KEPT_UNUSED_MS = 14 * 24 * 60 * 60 * 1000;

export class PrivateEnvironment {
  constructor(
    private readonly wheels: string,
    private readonly storage: string,
  ) {}

  /** The server that was set up earlier, if it still runs: its Python may since have gone. */
  async find(options: Run): Promise<Command | undefined> {
    const { id } = await this.bundle();
    for (const folder of await this.folders()) {
      const command = serverIn(options.machine, folder);
      if (
        path.basename(folder).startsWith(id) &&
        existsSync(path.join(folder, READY)) &&
        (await probe([...command, "--version"], options)) !== undefined
      ) {
        await fs.utimes(folder, new Date(), new Date());
        return command;
      }
    }
    return undefined;
  }

  /** Throws a `Problem` that says what to do, or the signal's reason. */
  async create(chosenPython: string, options: Run): Promise<Command> {
    const bundle = await this.bundle();
    const [old, tried]: [Python[], Python[]] = [[], []];
    for await (const python of findPythons(chosenPython, options)) {
      if (!isRecent(python)) {
        old.push(python);
        continue;
      }
      try {
        return await this.install(bundle, python, options);
      } catch (error) {
        const problem = error instanceof CommandFailure ? problemIn(error, this.storage) : error;
        if (problem instanceof Error) throw problem;
        tried.push(python);
      }
    }
    throw tried.length
      ? noWheels(tried, bundle.pythons)
      : noPython(options.machine, chosenPython, old);
  }

  async removeUnused(): Promise<void> {
    for (const folder of await this.folders()) {
      if (Date.now() - (await fs.stat(folder)).mtimeMs > KEPT_UNUSED_MS) await remove(folder);
    }
  }

  private async install(bundle: Bundle, python: Python, options: Run): Promise<Command> {
    const folder = await fs.mkdtemp(path.join(this.storage, `${bundle.id}-`));
    const server = serverIn(options.machine, folder);
    try {
      options.onLine?.(`Making an environment with Python ${python.version}`);
      // Debian and Ubuntu leave ensurepip out of Python, so pip runs from its bundled wheel.
      await run([python.program, "-I", "-m", "venv", "--without-pip", folder], options);
      await run(
        [
          server[0],
          ...["-I", "-u", path.join(this.wheels, bundle.pip, "pip"), "install"],
          ...["--no-input", "--no-user", "--only-binary", ":all:", "--retries", "2"],
          ...["--disable-pip-version-check", "--no-warn-script-location", "--progress-bar", "off"],
          // The server imports a small part of its dependencies, and Python compiles that itself.
          "--no-compile",
          ...(bundle.pythons.length ? ["--no-index", "--find-links", this.wheels] : []),
          `${path.join(this.wheels, bundle.server)}[mcp]`,
        ],
        options,
      );
      await run([...server, "--version"], options);
      await fs.writeFile(path.join(folder, READY), "");
      return server;
    } catch (error) {
      await remove(folder);
      throw error;
    }
  }

  private async bundle(): Promise<Bundle> {
    return JSON.parse(await fs.readFile(path.join(this.wheels, "bundle.json"), "utf8")) as Bundle;
  }

  private async folders(): Promise<string[]> {
    await fs.mkdir(this.storage, { recursive: true });
    return (await fs.readdir(this.storage)).sort().map((name) => path.join(this.storage, name));
  }
}

/** Isolated, so that neither PYTHONPATH nor the user's own packages can reach the server. */
export function serverIn(machine: Machine, folder: string): Command {
  const python = programIn(machine, scriptsOf(machine, folder), "python");
  return [python, "-I", "-X", "utf8", "-m", "alongside"];
}

function remove(folder: string): Promise<void> {
  return fs.rm(folder, { recursive: true, force: true, maxRetries: 5 });
}
