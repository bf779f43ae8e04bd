import { StatusBarAlignment, ThemeColor, window } from "vscode";

const LOOKS = {
  starting: { icon: "sync~spin", tooltip: "Alongside is starting", command: "alongside.showLog" },
  running: { icon: "library", tooltip: "Alongside is running", command: "alongside.showLog" },
  stopped: {
    icon: "warning",
    tooltip: "Alongside is not running. Click to start it.",
    command: "alongside.restart",
  },
};

export class Status {
  private readonly item = window.createStatusBarItem("status", StatusBarAlignment.Right);

  show(state: keyof typeof LOOKS): void {
    const { icon, tooltip, command } = LOOKS[state];
    this.item.name = "Alongside";
    this.item.text = `$(${icon}) Alongside`;
    this.item.tooltip = tooltip;
    this.item.accessibilityInformation = { label: tooltip };
    this.item.command = command;
    this.item.backgroundColor =
      state === "stopped" ? new ThemeColor("statusBarItem.warningBackground") : undefined;
    this.item.show();
  }

  dispose(): void {
    this.item.dispose();
  }
}
