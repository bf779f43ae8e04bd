/** How the server's answers look as rows of a tree. */

import {
  type Command,
  MarkdownString,
  Range,
  ThemeIcon,
  TreeItemCheckboxState,
  TreeItemCollapsibleState,
  Uri,
} from "vscode";
import { actionsFor, type Offer } from "../actions";
import { titleOf } from "../documents";
import type { Feedback, InContext, Row } from "../protocol";
import type { Node } from "./tree";

const SOURCES = { file: "this file", project: "this project", added: "what if" };
const VERDICTS = {
  useful: { icon: "thumbsup", says: "useful" },
  never: { icon: "eye-closed", says: "never suggested" },
};

const KINDS = {
  handmade: { icon: "tools", group: "written by hand" },
  replacement: { icon: "arrow-swap", group: "replacements" },
  companion: { icon: "package", group: undefined },
};

/** The groups are in the order of their best libraries. Companions go by their categories. */
export function categoryNodes(offers: Offer[]): Node<Offer>[] {
  const categoryOf = ({ row }: Offer) => KINDS[row.kind].group ?? row.category ?? "other";
  return [...new Set(offers.map(categoryOf))].map((category) => ({
    id: `category ${category}`,
    label: category.replaceAll("-", " ").replace(/^llm$|^./, (start) => start.toUpperCase()),
    collapsibleState: TreeItemCollapsibleState.Expanded,
    children: offers.filter((offer) => categoryOf(offer) === category).map(offerNode),
  }));
}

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

function offerNode(offer: Offer): Node<Offer> {
  const { row } = offer;
  return {
    id: `library ${row.library}`,
    subject: offer,
    label: row.library,
    // The view is narrow, and would cut off the telling word. The tooltip has the whole sentence.
    description: row.reason.replace(/the projects that use (\S+)$/, "$1 projects"),
    iconPath: new ThemeIcon(KINDS[row.kind].icon),
    tooltip: tooltipFor(row),
    accessibilityInformation: {
      label: [row.library, row.description, row.reason].filter(Boolean).join(", "),
    },
    // The menus in package.json look for an action's name here.
    contextValue: actionsFor(offer).join(" "),
    command: onClick(offer),
  };
}

function onClick(offer: Offer): Command {
  const { at } = offer.row;
  if (!at?.path) {
    return { title: "Actions", command: "alongside.chooseAction", arguments: [{ subject: offer }] };
  }
  const selection = new Range(at.line - 1, 0, at.line - 1, 0);
  return {
    title: "Go to the Code",
    command: "vscode.open",
    arguments: [Uri.file(at.path), { selection }],
  };
}

/** A summary may be a package author's, so all of it goes in as text. */
function tooltipFor(row: Row): MarkdownString {
  const tooltip = new MarkdownString();
  if (row.statement) tooltip.appendCodeblock(row.statement, "plaintext");
  const unpackaged = row.status === "standard" ? "Nothing to install" : "Its package is not known";
  const installed = row.package ? `Package: ${row.package}` : unpackaged;
  for (const line of [row.description, `Why: ${row.reason}`, installed]) {
    if (line) tooltip.appendText(line).appendMarkdown("\n\n");
  }
  return tooltip;
}
