import { commands, StatusBarAlignment, ThemeColor, window } from "vscode";

const LOOKS = {
  installing: { icon: "sync~spin", says: "is being set up", command: "alongside.showLog" },
  starting: { icon: "sync~spin", says: "is starting", command: "alongside.showLog" },
  running: { icon: "library", says: "is running", command: "workbench.view.extension.alongside" },
  declined: {
    icon: "debug-pause",
    says: "is not set up. Click to set it up.",
    command: "alongside.restart",
  },
  stopped: {
    icon: "warning",
    says: "is not running. Click to start it.",
    command: "alongside.restart",
  },
};

export type State = keyof typeof LOOKS;

/** Shows the server's state in the status bar, and keeps it in a context key. */
export class Status {
  private readonly item = window.createStatusBarItem("status", StatusBarAlignment.Right);

  show(state: State): void {
    const { icon, says, command } = LOOKS[state];
    this.item.name = "Alongside";
    this.item.text = `$(${icon}) Alongside`;
    this.item.tooltip = `Alongside ${says}`;
    this.item.accessibilityInformation = { label: `Alongside ${says}` };
    this.item.command = command;
    this.item.backgroundColor =
      state === "stopped" ? new ThemeColor("statusBarItem.warningBackground") : undefined;
    this.item.show();
    void commands.executeCommand("setContext", "alongside.state", state);
  }

  dispose(): void {
    this.item.dispose();
  }
}
