/** No test depends on how long anything takes: each waits for a condition, with ample patience. */

import { setTimeout as sleep } from "node:timers/promises";

export const PATIENCE_MS = Number(process.env.PATIENCE_SECONDS ?? 240) * 1000;
const FIRST_WAIT_MS = 2000;

type Step<T> = () => Promise<T> | T;

/** Repeats `check` until it stops throwing. */
export async function eventually<T>(what: string, check: Step<T>, ms = PATIENCE_MS): Promise<T> {
  const deadline = Date.now() + ms;
  for (;;) {
    try {
      return await check();
    } catch (cause) {
      if (Date.now() > deadline) throw new Error(`Gave up on ${what}: ${String(cause)}`, { cause });
      await sleep(150);
    }
  }
}

/**
 * Repeats `act` too, for when the editor may have dropped it or been asked too early. Each wait is
 * twice the last, so that a slow machine is not interrupted for ever.
 */
export function insist<T>(what: string, act: Step<unknown>, check: Step<T>): Promise<T> {
  let wait = FIRST_WAIT_MS / 2;
  return eventually(what, async () => {
    await act();
    return eventually("one attempt", check, (wait *= 2));
  });
}
