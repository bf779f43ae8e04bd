import { ProgressLocation, ViewColumn, type WebviewPanel, window } from "vscode";
import type { Place } from "./protocol";
import type { Server } from "./server";

/** The one panel that shows the server's map. The page brings its own security policy. */
export class MapPanel {
  private panel: WebviewPanel | undefined;

  constructor(private readonly server: Server) {}

  async show(place: Place): Promise<void> {
    const { html } = await window.withProgress(
      { location: ProgressLocation.Window, title: "Drawing the map" },
      () => this.server.ask("map", place),
    );
    this.panel ??= this.open();
    this.panel.webview.html = html;
    this.panel.reveal();
  }

  private open(): WebviewPanel {
    const panel = window.createWebviewPanel("alongside.map", "Library Map", ViewColumn.Active, {
      enableScripts: true,
      localResourceRoots: [],
      // Or a look at another tab would lose the zoom.
      retainContextWhenHidden: true,
    });
    panel.onDidDispose(() => (this.panel = undefined));
    return panel;
  }
}
