// What the page says about one library: in a list, under the pointer, and once it is selected.

const NEARBY_COUNT = 6;
const SELECTED_SCALE = 7 * BASE_SCALE;
/** The room that a selected dot should have on each side, in pixels. */
const CLEARANCE = 60;
const TOOLTIP_GAP = 14;

function swatch(library) {
  const className = library.dead ? "key dead" : "key";
  return withColour(element("i", { className }), library.category);
}

function line(className, ...parts) {
  const text = parts.filter(Boolean).join(" · ");
  return text && element("p", { className }, text);
}

function statusText({ dead, status, successor }) {
  return dead ? status + (successor && `: replaced by ${successor}`) : "";
}

/** Returns a button that goes to the library. */
function libraryButton(library, remark) {
  const name = element("b", { className: library.dead ? "dead" : "" }, library.name);
  const title = [library.name, remark].filter(Boolean).join("\n"); // Either may be cut short.
  const onclick = () => goTo(library);
  return element("button", { title, onclick }, swatch(library), name, line("remark", remark));
}

function facts(library) {
  const { name, category, gist, repositories, licence, released, reason } = library;
  return [
    element("h3", {}, swatch(library), name),
    line(
      "quiet",
      category,
      library.package && `package ${library.package}`,
      library.private && "private",
    ),
    line("warning", statusText(library)),
    line("gist", gist),
    line("reason", library.role === "used" && "In use here", reason && `Suggested: ${reason}`),
    line(
      "quiet",
      pluralise(repositories, "repository", "repositories"),
      licence,
      released && `released ${released}`,
    ),
  ].filter(Boolean);
}

/** Returns buttons for the nearest active libraries, favouring popular ones. */
function nearbyButtons(library) {
  const distance = ({ x, y, weight }) =>
    Math.hypot(x - library.x, y - library.y) / (0.02 + weight ** 2);
  const others = libraries.filter((other) => other !== library && !other.dead);
  const measured = others.map((other) => [distance(other), other]).sort(([a], [b]) => a - b);
  return measured.slice(0, NEARBY_COUNT).map(([, other]) => libraryButton(other));
}

function select(library) {
  const card = find("#details");
  // Keep the keyboard focus on the map when the focused button is removed.
  if (card.contains(document.activeElement)) stage.focus();
  state.selected = library;
  card.hidden = !library;
  if (library) {
    const close = { className: "close", ariaLabel: "Close", onclick: () => select(null) };
    const link = { href: library.link, target: "_blank", rel: "noreferrer" };
    card.replaceChildren(
      ...facts(library),
      library.link && element("a", link, library.link.replace("https://", "")),
      element("h2", {}, "Nearby"),
      element("div", { className: "chips" }, ...nearbyButtons(library)),
      element("button", close, "×"),
    );
  }
  uncoverSelected();
  requestRender();
}

/** Returns the stage's centre or, if the details are near it, that of the larger free area. */
function selectionPixel() {
  const card = boxOf(find("#details"));
  const [left, top] = [viewport.width / 2, viewport.height / 2];
  const around = boxAt(left - CLEARANCE, top - CLEARANCE, 2 * CLEARANCE, 2 * CLEARANCE);
  if (!overlap(around, card)) return [left, top];
  const bottom = card.y + card.height;
  const isLeftLarger = card.x * viewport.height > (viewport.height - bottom) * viewport.width;
  return isLeftLarger ? [card.x / 2, top] : [left, (bottom + viewport.height) / 2];
}

/** Pans the map if the details cover the selected dot. */
function uncoverSelected() {
  if (state.selected && overlap(dotBox(state.selected), boxOf(find("#details")))) {
    flyTo(viewWith(state.selected, selectionPixel(), camera.scale));
  }
}

function goTo(library) {
  select(library);
  flyTo(viewWith(library, selectionPixel(), Math.max(camera.scale, SELECTED_SCALE)));
}

/** Shows the tooltip above or below the pointer, never over it. A null library hides it. */
function showTooltip(library, left, top) {
  const card = find("#tooltip");
  card.hidden = !library || library === state.selected;
  if (card.hidden) return;
  card.replaceChildren(...facts(library));
  const { width, height } = boxOf(card);
  const x = clamp(left + TOOLTIP_GAP, 0, viewport.width - width);
  const isBelow = top + TOOLTIP_GAP + height <= viewport.height || top < viewport.height / 2;
  const y = isBelow ? top + TOOLTIP_GAP : top - TOOLTIP_GAP - height;
  card.style.transform = `translate(${Math.round(x)}px, ${Math.round(y)}px)`;
}
