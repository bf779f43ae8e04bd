/** The side view: its page of suggestions, and its trees. */

import type { FrameLocator, Locator } from "playwright-core";
import { type Editor, exactly } from "./editor";

export class View {
  readonly frame: FrameLocator;

  constructor(private readonly editor: Editor) {
    this.frame = editor.page
      .frameLocator('iframe.webview[src*="purpose=webviewView"]')
      .frameLocator("#active-frame");
  }

  async open(): Promise<void> {
    await this.editor.sees(this.editor.status("is running"));
    await this.editor.command("View: Show Alongside");
  }

  section(title: string): Locator {
    return this.frame.locator("section", { has: this.frame.locator("h2", { hasText: title }) });
  }

  card(library: string): Locator {
    const title = this.frame.locator(".title", { hasText: exactly(library) });
    return this.frame.locator(".card", { has: title });
  }

  /** The libraries that a section suggests. */
  libraries(title: string): Promise<string[]> {
    return this.section(title).locator(".title").allInnerTexts();
  }

  tree(title: string): Locator {
    const heading = this.editor.page.locator(".pane-header .title", { hasText: title });
    return this.editor.page.locator(".sidebar .pane").filter({ has: heading });
  }

  row(title: string, library: string): Locator {
    const name = this.editor.page.locator(".label-name", { hasText: exactly(library) });
    return this.tree(title).locator(".monaco-list-row").filter({ has: name });
  }
}
