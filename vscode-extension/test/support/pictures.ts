/** With SCREENSHOTS=1, the scenarios also take the pictures that docs/images is chosen from. */

import * as path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Editor } from "./editor";

export const FOLDER = path.join("dist", "screenshots");

const THEMES = [
  { colorScheme: "light", mark: "vs", suffix: "-light" },
  { colorScheme: "dark", mark: "vs-dark", suffix: "" },
] as const;
// Nothing shows when the colours have all been painted. No assertion rests on this.
const PAINTING_MS = 2500;

/** Parts of the window. */
export const EDITOR = { x: 323, y: 35, width: 740, height: 320 };
export const PICKER = { x: 240, y: 0, width: 620, height: 355 };
export const SIDE_BAR = { x: 0, y: 35, width: 860, height: 663 };

export async function picture(editor: Editor, name: string, clip?: typeof EDITOR): Promise<void> {
  if (!process.env.SCREENSHOTS) return;
  const { page } = editor;
  if (clip === SIDE_BAR) await widenSideBar(editor);
  for (const { colorScheme, mark, suffix } of THEMES) {
    await page.emulateMedia({ colorScheme });
    await editor.sees(page.locator(`.monaco-workbench.${mark}`));
    await sleep(PAINTING_MS);
    await page.screenshot({ clip, path: path.join(FOLDER, `${name}${suffix}.png`) });
  }
}

async function widenSideBar({ page }: Editor): Promise<void> {
  const { mouse } = page;
  const bar = page.locator(".part.sidebar");
  const edge = await bar.evaluate((element) => element.getBoundingClientRect().right);
  await mouse.move(edge, 300);
  await mouse.down();
  await mouse.move(edge + 110, 300);
  await mouse.up();
  await mouse.move(0, 0);
}
