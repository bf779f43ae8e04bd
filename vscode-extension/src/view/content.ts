/** What the extension sends to the page of suggestions, and what the page sends back. */

/** A button. The page sends it back when it is pressed. */
export interface Link {
  label: string;
  tooltip?: string;
  command: string;
  argument?: unknown;
}

export interface Card {
  kind: "handmade" | "replacement" | "companion";
  /** The library's name, which opens its actions or the hand-written code. */
  title: Link;
  tag: string;
  purpose: string;
  reason: string;
  main?: Link & { done?: string };
  more: Link;
  /** For the context menu: its conditions in package.json read this, and its commands get it. */
  menu: object;
}

export interface Section {
  title: string;
  subject: string;
  cards: Card[];
  /** Why there are no cards. */
  note: string;
  links: Link[];
}

export interface Content {
  /** Differs when the user has turned to another file or question. */
  about: string;
  sections: Section[];
}
