/** How the context and the feedback look as rows of a tree. */

import { ThemeIcon, TreeItemCheckboxState } from "vscode";
import { titleOf } from "../documents";
import type { Feedback, InContext } from "../protocol";
import type { Node } from "./tree";

const SOURCES = { file: "this file", project: "this project", added: "what if" };
const VERDICTS = {
  useful: { icon: "thumbsup", says: "useful" },
  never: { icon: "eye-closed", says: "never suggested" },
};

export function contextNode(entry: InContext): Node<InContext> {
  return {
    id: entry.library,
    subject: entry,
    label: entry.library,
    description: SOURCES[entry.source],
    checkboxState: entry.on ? TreeItemCheckboxState.Checked : TreeItemCheckboxState.Unchecked,
  };
}

export function feedbackNode(feedback: Feedback): Node<Feedback> {
  const { icon, says } = VERDICTS[feedback.verdict];
  return {
    id: `${feedback.language} ${feedback.library}`,
    subject: feedback,
    label: feedback.library,
    description: `${says} · ${titleOf(feedback.language)}`,
    iconPath: new ThemeIcon(icon),
  };
}
