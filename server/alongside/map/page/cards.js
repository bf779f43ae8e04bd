// What the page says about one library: in a list, under the pointer, and once it is selected.

const NEARBY = 6;
const SELECTED_SCALE = 7 * USUAL_SCALE;

function swatch(library) {
  return tinted(element("i", { className: library.dead ? "key dead" : "key" }), library.category);
}

function line(className, ...parts) {
  const text = parts.filter(Boolean).join(" · ");
  return text && element("p", { className }, text);
}

function deathOf({ dead, status, successor }) {
  return dead ? status + (successor && `: replaced by ${successor}`) : "";
}

/** A button that goes to the library. */
function entry(library, remark) {
  const name = element("b", { className: library.dead ? "dead" : "" }, library.name);
  const title = [library.name, remark].filter(Boolean).join("\n"); // Either may be cut short.
  const onclick = () => visit(library);
  return element("button", { title, onclick }, swatch(library), name, line("remark", remark));
}

function facts(library) {
  const { name, category, gist, written, repositories, licence, released, reason } = library;
  return [
    element("h3", {}, swatch(library), name),
    line(
      "quiet",
      category,
      library.package && `package ${library.package}`,
      library.private && "private",
    ),
    line("warning", deathOf(library)),
    line("gist", gist && (written ? gist : `Keywords: ${gist}`)),
    line("reason", library.role === "used" && "In use here", reason && `Suggested: ${reason}`),
    line(
      "quiet",
      counted(repositories, "repository", "repositories"),
      licence,
      released && `released ${released}`,
    ),
  ].filter(Boolean);
}

function nearby(library) {
  const distance = ({ x, y, weight }) =>
    Math.hypot(x - library.x, y - library.y) / (0.02 + weight ** 2);
  const others = libraries.filter((other) => other !== library && !other.dead);
  const measured = others.map((other) => [distance(other), other]).sort(([a], [b]) => a - b);
  return measured.slice(0, NEARBY).map(([, other]) => entry(other));
}

function select(library) {
  const card = find("#details");
  // A button that is about to be replaced would take the keyboard's place with it.
  if (card.contains(document.activeElement)) stage.focus();
  choice.selected = library;
  card.hidden = !library;
  if (library) {
    const close = { className: "close", ariaLabel: "Close", onclick: () => select(null) };
    const link = { href: library.link, target: "_blank", rel: "noreferrer" };
    card.replaceChildren(
      ...facts(library),
      library.link && element("a", link, library.link.replace("https://", "")),
      element("h2", {}, "Nearby"),
      element("div", { className: "chips" }, ...nearby(library)),
      element("button", close, "×"),
    );
  }
  placeLabels();
}

function visit(library) {
  select(library);
  fly({ x: library.x, y: library.y, scale: Math.max(camera().scale, SELECTED_SCALE) });
}

function showTooltip(library, left, top) {
  const card = find("#tooltip");
  card.hidden = !library;
  if (!library) return;
  card.replaceChildren(...facts(library));
  const beside = (at, size, room) => Math.max(at + 14 + size > room ? at - 14 - size : at + 14, 0);
  const x = beside(left, card.offsetWidth, extent.width);
  card.style.transform = `translate(${x}px, ${beside(top, card.offsetHeight, extent.height)}px)`;
}
