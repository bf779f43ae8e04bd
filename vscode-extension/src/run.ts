import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import type { Machine } from "./machine";

/** A program's absolute path and its first arguments. No shell ever sees it. */
export type Command = readonly [string, ...string[]];

export interface Run {
  machine: Machine;
  signal: AbortSignal;
  onLine?: (line: string) => void;
}

/** The message is the program's last complaint, and `errors` holds all of them. */
export class CommandFailure extends Error {
  constructor(readonly errors: string) {
    super(
      errors
        .trim()
        .split(/[\r\n]+/)
        .at(-1),
    );
  }
}

/** Gives the standard output. Even when aborted, it settles only once the process has gone. */
export async function run([program, ...args]: Command, options: Run): Promise<string> {
  const { machine, signal, onLine } = options;
  signal.throwIfAborted();
  const child = spawn(program, args, {
    cwd: machine.home,
    env: { ...machine.env, PYTHONIOENCODING: "utf-8" },
    stdio: ["ignore", "pipe", "pipe"],
    windowsHide: true,
    signal,
  });
  const [output, errors] = [linesOf(child.stdout, onLine), linesOf(child.stderr, onLine)];
  child.on("error", (error) => errors.push(error.message));
  const status = await new Promise((resolve) => child.on("close", resolve));
  signal.throwIfAborted();
  if (status !== 0) {
    throw new CommandFailure(errors.join("\n") || `${program} ended with status ${String(status)}`);
  }
  return output.join("\n");
}

/** Gives nothing for a program that fails, such as a stand-in for one that is not installed. */
export async function probe(
  command: Command,
  { machine, signal }: Run,
): Promise<string | undefined> {
  try {
    return await run(command, { machine, signal });
  } catch {
    signal.throwIfAborted();
    return undefined;
  }
}

function linesOf(stream: NodeJS.ReadableStream, onLine: Run["onLine"]): string[] {
  const lines: string[] = [];
  createInterface(stream).on("line", (line) => {
    lines.push(line);
    onLine?.(line);
  });
  return lines;
}
