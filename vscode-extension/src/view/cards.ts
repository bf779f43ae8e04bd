/** The page of suggestions. A tree's rows have one line, which is too little for what they say. */

import {
  commands,
  type Disposable,
  EventEmitter,
  Uri,
  type WebviewView,
  type WebviewViewProvider,
  window,
} from "vscode";
import type { Content, Link } from "./content";

export class Cards implements WebviewViewProvider {
  private readonly changes = new EventEmitter<void>();
  readonly onDidChangeVisibility = this.changes.event;
  private readonly registration: Disposable;
  private view: WebviewView | undefined;
  private content: Content | undefined;

  constructor(private readonly extension: Uri) {
    this.registration = window.registerWebviewViewProvider("alongside.suggestions", this);
  }

  get visible(): boolean {
    return this.view?.visible ?? false;
  }

  show(content: Content): void {
    this.content = content;
    void this.view?.webview.postMessage(content);
  }

  resolveWebviewView(view: WebviewView): void {
    const { webview } = (this.view = view);
    const address = (file: string) =>
      webview.asWebviewUri(Uri.joinPath(this.extension, file)).toString();
    const { cspSource } = webview;
    const policy = `default-src 'none'; script-src ${cspSource}; style-src ${cspSource}`;
    webview.options = { enableScripts: true, localResourceRoots: [this.extension] };
    webview.html = `<!DOCTYPE html><html lang="en"><head>
      <meta http-equiv="Content-Security-Policy" content="${policy}">
      <link rel="stylesheet" href="${address("media/view.css")}">
      <script defer src="${address("dist/page.js")}"></script>
      </head><body></body></html>`;
    // The page is loaded anew whenever it comes into sight, and then sends null.
    webview.onDidReceiveMessage((link: Link | null) => {
      if (link) void commands.executeCommand(link.command, link.argument);
      else if (this.content) this.show(this.content);
    });
    view.onDidChangeVisibility(() => {
      this.changes.fire();
    });
    view.onDidDispose(() => (this.view = undefined));
    this.changes.fire();
  }

  dispose(): void {
    this.registration.dispose();
  }
}
