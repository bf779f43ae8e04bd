import {
  Disposable,
  type TextDocument,
  type Uri,
  window,
  workspace,
  type WorkspaceEdit,
} from "vscode";

/**
 * Applies edits without saving them. A manifest that was edited for a source file is saved when
 * that file is, so that the two agree on disk after a fix and after its undo.
 */
export class Edits {
  /** By a source file's path: its manifests, each with its texts before and after our edits. */
  private readonly followers = new Map<string, Map<TextDocument, Set<string>>>();
  private readonly listeners: Disposable;

  constructor() {
    const follow = ({ uri }: { uri: Uri }) => {
      for (const [manifest, texts] of this.followers.get(uri.path) ?? []) {
        if (manifest.isDirty && texts.has(manifest.getText())) void manifest.save();
      }
    };
    this.listeners = Disposable.from(
      workspace.onDidSaveTextDocument(follow),
      workspace.onDidSaveNotebookDocument(follow),
    );
  }

  /** Returns whether the editor took the edit. */
  async apply(edit: WorkspaceEdit): Promise<boolean> {
    const source = window.activeTextEditor?.document.uri.path ?? "";
    const others = edit.entries().filter(([uri]) => uri.path !== source);
    const manifests = await Promise.all(others.map(([uri]) => workspace.openTextDocument(uri)));
    const known = this.followers.get(source) ?? new Map<TextDocument, Set<string>>();
    this.followers.set(source, known);
    const untouched = manifests.filter((m) => !m.isDirty || known.get(m)?.has(m.getText()));
    const remember = () => {
      for (const m of untouched) known.set(m, (known.get(m) ?? new Set<string>()).add(m.getText()));
    };
    remember();
    const isApplied = await workspace.applyEdit(edit);
    remember();
    return isApplied;
  }

  dispose(): void {
    this.listeners.dispose();
  }
}

/** Whether an edit reaches beyond the file in the editor. */
export function editsOthers(edit: WorkspaceEdit): boolean {
  return edit.entries().some(([uri]) => uri.path !== window.activeTextEditor?.document.uri.path);
}
