/** What a user does in one window. Every step either waits for its effect or is safe to repeat. */

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import * as path from "node:path";
import type { Locator, Page } from "playwright-core";
import type { Host } from "./host";
import { eventually, insist } from "./waiting";

export class Editor {
  readonly page: Page;

  constructor(
    readonly host: Host,
    readonly folder: string,
  ) {
    this.page = host.page;
  }

  async load(): Promise<void> {
    await this.page.goto(`${this.host.address}?folder=${encodeURIComponent(this.folder)}`);
    await this.sees(this.page.locator(".sidebar .monaco-list-row"));
  }

  async sees(locator: Locator): Promise<void> {
    await eventually(`seeing ${String(locator)}`, () => isShown(locator));
  }

  async misses(locator: Locator): Promise<void> {
    await eventually(`the end of ${String(locator)}`, async () => {
      assert.equal(await locator.filter({ visible: true }).count(), 0);
    });
  }

  status(state: string): Locator {
    return this.page.locator(`.statusbar-item[aria-label^="Alongside ${state}"]`);
  }

  /** Opens a file with the cursor at a place. */
  async open(file: string, line = 1, column = 1): Promise<void> {
    const editor = this.page.locator(
      `.editor-instance .monaco-editor.focused[data-uri$="${file}"]`,
    );
    const place = `Ln ${String(line)}, Col ${String(column)}`;
    await insist(
      `opening ${file}`,
      () => this.pick([path.join(this.folder, file), line, column].join(":"), path.basename(file)),
      async () => {
        await isShown(editor);
        await isShown(this.page.locator(".statusbar-item").getByText(place, { exact: true }));
      },
    );
  }

  /** Runs a command from the palette, once. */
  async command(title: string): Promise<void> {
    await this.pick(`>${title}`, title);
  }

  get picker(): Locator {
    return this.page.locator(".quick-input-widget");
  }

  item(label: string): Locator {
    const name = this.page.locator(".label-name", { hasText: exactly(label) });
    return this.picker.locator(".monaco-list-row").filter({ has: name }).first();
  }

  /** Chooses in a quick pick that is open, or about to be. */
  async choose(label: string): Promise<void> {
    await this.sees(this.item(label));
    await this.item(label).click();
    // Left there, the pointer would raise a hover on whatever comes to lie under it.
    await this.page.mouse.move(0, 0);
  }

  async search(text: string): Promise<void> {
    await eventually("the search box", () =>
      this.picker.getByPlaceholder("What should").fill(text),
    );
  }

  /**
   * Types `text`, and waits for a list that `suits`. The editor asks for completions only at a
   * keystroke, so the last one is repeated until they come.
   */
  async complete(text: string, suits: (labels: string[]) => boolean): Promise<void> {
    const { keyboard } = this.page;
    await keyboard.type(`${text.slice(0, -1)}_`);
    await insist(
      `completing "${text}"`,
      async () => {
        await keyboard.press("Backspace");
        // Closes the list. A plain Escape would also leave a notebook's cell.
        await keyboard.press("Shift+Escape");
        await keyboard.type(text.slice(-1));
      },
      () => this.checkList(suits),
    );
  }

  /** Waits for a list that `suits`, and presses no key. Returns the labels in sight. */
  lists(suits: (labels: string[]) => boolean): Promise<string[]> {
    return eventually("the list", () => this.checkList(suits));
  }

  private async checkList(suits: (labels: string[]) => boolean): Promise<string[]> {
    const shown = await this.page
      .locator(".suggest-widget.visible .monaco-list-row .label-name")
      .allInnerTexts();
    assert.ok(suits(shown), `The list has [${shown.join(", ")}], in: ${await this.text()}`);
    return shown;
  }

  /** Saves the open `file`, which must have been changed. Returns what is then on disk. */
  async save(file: string): Promise<string> {
    const read = () => readFileSync(path.join(this.folder, file), "utf8");
    const before = read();
    await this.page.keyboard.press("Control+s");
    return eventually(`saving ${file}`, () => {
      const saved = read();
      assert.ok(saved && saved !== before);
      return saved;
    });
  }

  /** Opens the light bulb's menu, and chooses with the keyboard: it ignores a mouse that jumps. */
  async applyFix(title: RegExp): Promise<void> {
    const { keyboard } = this.page;
    const rows = this.page.locator(".action-widget .monaco-list-row");
    await insist(
      `the fix ${String(title)}`,
      async () => {
        await keyboard.press("Escape");
        await keyboard.press("Control+Period");
      },
      () => isShown(rows.filter({ hasText: title })),
    );
    await eventually(`reaching the fix ${String(title)}`, async () => {
      const focused = await rows.and(this.page.locator(".focused")).innerText();
      if (!title.test(focused)) await keyboard.press("ArrowDown");
      assert.match(focused, title);
    });
    await keyboard.press("Enter");
  }

  /** Waits for a notification, in the centre where none fades away. */
  async notice(text: RegExp): Promise<Locator> {
    const centre = this.page.locator(".notifications-center.visible");
    const found = centre.locator(".monaco-list-row", { hasText: text }).first();
    await eventually(`the notification ${String(text)}`, async () => {
      if (!(await centre.isVisible()))
        await this.page.locator('[id="status.notifications"]').click();
      assert.ok(await found.isVisible(), `There is only: ${await centre.innerText()}`);
    });
    return found;
  }

  async answer(text: RegExp, button: string): Promise<void> {
    await eventually(`pressing ${button}`, async () => {
      const notice = await this.notice(text);
      const toggle = notice.locator(".codicon-notifications-expand");
      await notice.hover();
      if (await toggle.isVisible()) await toggle.click();
      await notice.getByRole("button", { name: button, exact: true }).click();
    });
  }

  /** The text in view. Monaco draws spaces as no-break spaces, and lines in any order. */
  async text(): Promise<string> {
    const lines = await this.page
      .locator(".editor-instance .view-line")
      .evaluateAll((nodes) =>
        nodes.map((node) => ({ top: node.getBoundingClientRect().top, text: node.textContent })),
      );
    lines.sort((one, other) => one.top - other.top);
    return lines.map(({ text }) => text.replaceAll("\u00a0", " ").trimEnd()).join("\n");
  }

  async hasText(pattern: RegExp): Promise<void> {
    await eventually("the text", async () => {
      assert.match(await this.text(), pattern);
    });
  }

  /** The palette lists only what is known when it opens, so it is reopened until the item is in. */
  private async pick(typed: string, label: string): Promise<void> {
    await insist(
      `picking ${label}`,
      async () => {
        await this.page.keyboard.press("Escape");
        await this.page.keyboard.press("F1");
        await this.picker.locator("input[type=text]").fill(typed, { timeout: 10_000 });
      },
      () => isShown(this.item(label)),
    );
    await this.choose(label);
  }
}

export async function isShown(locator: Locator): Promise<void> {
  assert.ok(await locator.filter({ visible: true }).count(), `${String(locator)} is not shown`);
}

export function exactly(text: string): RegExp {
  return new RegExp(`^\\s*${text.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&")}\\s*$`);
}

/** For `complete`: whether the list's first `count` items include these. */
export function first(count: number, ...wanted: string[]): (labels: string[]) => boolean {
  return (labels) => wanted.every((label) => labels.slice(0, count).includes(label));
}
