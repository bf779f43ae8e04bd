/** The script of the page of suggestions. It runs in the view's own frame. */

import type { Card, Content, Link, Section } from "./content";

declare function acquireVsCodeApi(): { postMessage(message: Link | null): void };

const extension = acquireVsCodeApi();
const root = document.documentElement;
const STEPS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1 };

let drawn: Content | undefined;
let latest: Content | undefined;
/** For each card on show, what gives it its latest form, or none if it is no longer suggested. */
const renewers = new Map<string, (now: Card | undefined) => void>();

function element<Name extends keyof HTMLElementTagNameMap>(
  name: Name,
  className: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Name] {
  const made = Object.assign(document.createElement(name), { className });
  made.append(...children);
  return made;
}

/** `press` says what to send, if not the link itself. */
function button(link: Link, className: string, press = () => link): HTMLButtonElement {
  // A long name may break after each of its parts.
  const parts = link.label.split(/(?<=[./\\:_])/).flatMap((part) => [part, element("wbr", "")]);
  const made = element("button", className, ...parts);
  if (link.tooltip) made.title = made.ariaLabel = link.tooltip;
  made.addEventListener("click", (event) => {
    if (event.detail < 2 && made.ariaDisabled !== "true") extension.postMessage(press());
  });
  return made;
}

function drawCard(card: Card): HTMLElement {
  const title = button(card.title, "title", () => card.title);
  const main = card.main && button(card.main, "main", () => card.main ?? card.title);
  const item = element(
    "li",
    `card ${card.kind}`,
    element("div", "name", title, " ", element("span", "tag", card.tag)),
    element("div", "buttons", main ?? "", button(card.more, "more")),
    element("p", "purpose", card.purpose),
    element("p", "reason", card.reason),
  );
  item.dataset.vscodeContext = JSON.stringify(card.menu);
  item.addEventListener("click", ({ target, detail }) => {
    if (detail < 2 && !(target instanceof HTMLButtonElement)) extension.postMessage(card.title);
  });
  let isTaken = false;
  main?.addEventListener("click", () => (isTaken = true));
  renewers.set(card.title.label, (now) => {
    card = now ?? card;
    item.classList.toggle("gone", !now);
    if (!main || !card.main?.done) return;
    const isDone = isTaken && !now;
    main.textContent = isDone ? card.main.done : card.main.label;
    main.ariaDisabled = String(isDone);
  });
  return item;
}

function drawSection({ title, subject, cards, note, links }: Section): HTMLElement {
  const heading = element("h2", "", title, " ", element("span", "subject", subject));
  const list = element("ul", "", ...cards.map(drawCard));
  heading.addEventListener("click", () => {
    list.scrollIntoView();
  });
  return element(
    "section",
    "",
    title && heading,
    list,
    note && element("p", "note", note),
    ...links.map((link) => button(link, "link")),
  );
}

/** While the user is among the cards they stay in place, and those that would go are dimmed. */
function update(isUserHere: boolean): void {
  if (!latest) return;
  const isHeld = isUserHere && renewers.size > 0 && latest.about === drawn?.about;
  if (!isHeld && JSON.stringify(latest) !== JSON.stringify(drawn)) {
    renewers.clear();
    document.body.replaceChildren(...latest.sections.map(drawSection));
    if (latest.about !== drawn?.about) root.scrollTop = 0;
    drawn = latest;
  }
  const cards = latest.sections.flatMap((section) => section.cards);
  for (const [library, renew] of renewers)
    renew(cards.find((card) => card.title.label === library));
}

function hasKeyboard(): boolean {
  return document.hasFocus() && document.querySelector("button:focus-visible") !== null;
}

window.addEventListener("message", ({ data }: MessageEvent<Content>) => {
  latest = data;
  update(root.matches(":hover") || hasKeyboard());
});
root.addEventListener("mouseleave", () => {
  update(hasKeyboard());
});
window.addEventListener("blur", () => {
  update(root.matches(":hover"));
});
// The second press of a double click would take the focus from what the first has opened.
window.addEventListener("mousedown", (event) => {
  if (event.detail > 1) event.preventDefault();
});
window.addEventListener("keydown", (event) => {
  const step = STEPS[event.key];
  if (!step) return;
  event.preventDefault();
  const stops = [...document.querySelectorAll<HTMLElement>(".title, .link")];
  const here = stops.findIndex((stop) => (stop.closest(".card") ?? stop).matches(":focus-within"));
  stops[here + step]?.focus();
});
extension.postMessage(null);
