/** How the server's state and its suggestions read on the page. */

import * as path from "node:path";
import { actionsFor, type Offer } from "../actions";
import { titleOf } from "../documents";
import type { Row, Suggestions } from "../protocol";
import type { State } from "../status";
import type { Card, Link, Section } from "./content";

const MOST_PROJECTS = 12;
const FIND = { label: "Find a Library", command: "alongside.find" };
const LOG = { label: "Show Log", command: "alongside.showLog" };
const READING = "Reading the project…";

export function notice(note: string, ...links: Link[]): Section {
  return { title: "", subject: "", cards: [], note, links };
}

/** What shows in each state while there is no answer to show. */
export const NOTICES: Record<State, Section> = {
  installing: notice("Alongside is setting up its server. This happens once.", LOG),
  starting: notice("Alongside is starting."),
  running: notice("Open a source file or a folder to see what goes with it.", FIND),
  declined: notice("Alongside needs its server, which it sets up in a private environment.", {
    label: "Set Up",
    command: "alongside.restart",
  }),
  stopped: notice(
    "Alongside is not running. The log says why.",
    { label: "Try Again", command: "alongside.restart" },
    LOG,
  ),
};

interface Question {
  uri: string;
  fileName: string;
  isSupposing: boolean;
  most: number;
}

export function sectionsFor(answer: Suggestions, question: Question): Section[] {
  const { file, project, root, language } = answer;
  if (root && answer.projects.length) return [projectChoice(root, answer)];
  // A folder with no libraries may not even have a language yet.
  if (!question.fileName && !answer.context.length) {
    return [
      notice(answer.indexed ? "Open a source file to see what goes with it." : READING, FIND),
    ];
  }
  const place = { uri: question.uri, language };
  const section = (title: string, name: string, rows: Row[], ifNone: string): Section => ({
    title,
    subject: path.basename(name) + (question.isSupposing ? " (what if)" : ""),
    cards: rows.slice(0, question.most).map((row) => card({ row, place, inFile: file !== null })),
    note: rows.length ? "" : answer.indexed ? ifNone : READING,
    links: [],
  });
  const unsure = answer.context.some(({ on }) => on)
    ? "Nothing goes with your libraries often enough to suggest it."
    : "No library is in use here yet, so there is nothing to go by.";
  const sections = [
    ...(file ? [section("For this file", question.fileName, file, unsure)] : []),
    root
      ? section("For this project", root, project, file?.length ? "Nothing more." : unsure)
      : { ...notice("Save the file, so that it has a project."), title: "For this project" },
  ];
  return sections.some(({ cards }) => cards.length) ? sections : [...sections, notice("", FIND)];
}

function projectChoice(folder: string, { projects }: Suggestions): Section {
  const links = projects.slice(0, MOST_PROJECTS).map(({ root, language, manifest }) => ({
    label: `${path.relative(folder, root) || path.basename(root)} (${titleOf(language)})`,
    command: "alongside.openManifest",
    argument: manifest,
  }));
  const count = projects.length > 1 ? `${String(projects.length)} projects` : "one project";
  return notice(`This folder holds ${count}. Choose here, or open a source file.`, ...links);
}

function card(offer: Offer): Card {
  const { row } = offer;
  const actions = actionsFor(offer);
  const argument = { subject: offer };
  const link = (label: string, command: string, tooltip?: string): Link => ({
    label,
    tooltip,
    command: `alongside.${command}`,
    argument,
  });
  const what = [offer.inFile && row.statement, row.package && `Package: ${row.package}`];
  const add = link("Add", "add", [`Add ${row.library}`, ...what].filter(Boolean).join("\n"));
  const fix = link("Fix…", "fixCode", `Show the fix that uses ${row.library}`);
  return {
    kind: row.kind,
    title: link(row.library, row.at ? "goToCode" : "chooseAction"),
    tag: tagOf(row),
    purpose: row.description ?? (row.status === "standard" ? "Comes with the language" : ""),
    reason: row.reason + whereIn(row),
    main: row.at ? fix : actions.includes("add") ? { ...add, done: "Added" } : undefined,
    more: link("⋯", "chooseAction", `Actions for ${row.library}`),
    menu: { ...argument, actions: actions.join(" "), preventDefaultContextMenuItems: true },
  };
}

function tagOf({ kind, replaces, category }: Row): string {
  if (kind === "handmade") return "written by hand";
  if (kind === "replacement") return `replaces ${replaces ?? "another"}`;
  return category?.replaceAll("-", " ") ?? "";
}

function whereIn({ at }: Row): string {
  return at?.path ? ` · ${path.basename(at.path)}:${String(at.line)}` : "";
}
