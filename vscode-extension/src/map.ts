import { ViewColumn, type WebviewPanel, window } from "vscode";
import type { Place } from "./protocol";
import type { Server } from "./server";

const WAITING = `<meta http-equiv="Content-Security-Policy" content="default-src 'none'">
  <p>Drawing the map…</p>`;

/** The one panel that shows the server's map. The page brings its own security policy. */
export class MapPanel {
  private panel: WebviewPanel | undefined;

  constructor(private readonly server: Server) {}

  /** The panel opens at once, so that it cannot spring up after a long set-up. */
  async show(place: Place): Promise<void> {
    const panel = (this.panel ??= this.open());
    panel.reveal();
    try {
      const { html } = await this.server.ask("map", place);
      if (panel === this.panel) panel.webview.html = html;
    } catch (error) {
      panel.dispose();
      throw error;
    }
  }

  private open(): WebviewPanel {
    const panel = window.createWebviewPanel("alongside.map", "Library Map", ViewColumn.Active, {
      enableScripts: true,
      localResourceRoots: [],
      // Or a look at another tab would lose the zoom.
      retainContextWhenHidden: true,
    });
    panel.webview.html = WAITING;
    panel.onDidDispose(() => (this.panel = undefined));
    return panel;
  }
}
