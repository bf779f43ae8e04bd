import { EventEmitter, type TreeDataProvider, type TreeItem, type TreeView, window } from "vscode";

export type Node<Subject> = Pick<TreeItem, keyof TreeItem> & {
  subject?: Subject;
  children?: Node<Subject>[];
};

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
  show(nodes: Node<Subject>[], description = "", message = ""): void {
    this.view.description = description;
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

  getChildren(node?: Node<Subject>): Node<Subject>[] {
    return node ? (node.children ?? []) : this.nodes;
  }

  dispose(): void {
    this.view.dispose();
  }
}
