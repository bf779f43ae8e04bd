/** Quick picks whose items are libraries. */

import { type QuickPick, type QuickPickItem, window } from "vscode";
import { titleOf } from "./documents";
import { messageOf } from "./messages";
import type { Place, Row } from "./protocol";
import type { Server } from "./server";

type Picker = QuickPick<QuickPickItem & { row?: Row }>;

const FOUND = 15;

export function pickRow(
  title: string,
  prepare: (picker: Picker) => void,
): Promise<Row | undefined> {
  const picker: Picker = window.createQuickPick();
  picker.title = title;
  prepare(picker);
  return new Promise((resolve) => {
    picker.onDidAccept(() => {
      const row = picker.selectedItems[0]?.row;
      if (row) {
        resolve(row);
        picker.hide();
      }
    });
    picker.onDidHide(() => {
      resolve(undefined);
      picker.dispose();
    });
    picker.show();
  });
}

export function showRows(picker: Picker, rows: Row[], ifNone: string): void {
  const items = rows.map((row) => ({
    row,
    label: row.library,
    description: [row.status === "active" ? "" : row.status, row.category, row.reason]
      .filter(Boolean)
      .join(" · "),
    detail: row.description ?? "",
  }));
  picker.items = items.length ? items : [{ label: ifNone, alwaysShow: true }];
}

/** Opens at once, even before the server is up, and asks it at each keystroke. */
export function searchRow(server: Server, place: Place, title: string): Promise<Row | undefined> {
  return pickRow(title, (picker) => {
    picker.placeholder = "What should it do? For example: read excel files";
    // The editor would put names that hold the typed letters above the server's best answer.
    Object.assign(picker, { sortByLabel: false });
    const search = async (text: string) => {
      picker.busy = true;
      if (!server.isRunning) showRows(picker, [], "Alongside is starting. Results will follow.");
      let [rows, ifNone]: [Row[], string] = [[], text.trim() && "Nothing found"];
      try {
        if (text.trim()) {
          rows = await server.ask("search", { ...place, text, count: FOUND });
        } else {
          const { language } = await server.ask("suggestions", { ...place, count: 0 });
          picker.title = `${title} (${titleOf(language)})`;
        }
      } catch (error) {
        ifNone = messageOf(error);
      }
      if (text !== picker.value) return;
      showRows(picker, rows, ifNone);
      picker.items = ifNone ? picker.items.map((item) => ({ ...item, alwaysShow: true })) : [];
      picker.busy = false;
    };
    picker.onDidChangeValue(search);
    void search("");
  });
}
