import { EventEmitter, type TreeDataProvider, type TreeItem, type TreeView, window } from "vscode";

export type Node<Subject> = Pick<TreeItem, keyof TreeItem> & { subject: Subject };

/** One section of the side view, which shows the nodes that it is given. */
export class Tree<Subject> implements TreeDataProvider<Node<Subject>> {
  private readonly changes = new EventEmitter<void>();
  readonly onDidChangeTreeData = this.changes.event;
  readonly view: TreeView<Node<Subject>>;
  private nodes: Node<Subject>[] = [];

  constructor(id: string) {
    this.view = window.createTreeView(id, { treeDataProvider: this });
  }

  /** With no nodes and no message, the view's welcome text shows. */
  show(nodes: Node<Subject>[], message = ""): void {
    this.view.message = message;
    // Most edits change nothing, and a redraw would close a hover.
    if (JSON.stringify(nodes) !== JSON.stringify(this.nodes)) {
      this.nodes = nodes;
      this.changes.fire();
    }
  }

  getTreeItem(node: Node<Subject>): TreeItem {
    return node;
  }

  getChildren(): Node<Subject>[] {
    return this.nodes;
  }

  dispose(): void {
    this.view.dispose();
  }
}
