// Puts the page together, and listens to the pointer and the keyboard.

const ZOOM_STEP = 2;
const PAN_PIXELS = 120;

function redraw() {
  drawDots();
  placeLabels();
}

function zoomBy(factor) {
  fly({ scale: camera().scale * factor });
}

function panBy(right, upward) {
  const { x, y, scale } = camera();
  fly({ x: x + (right * PAN_PIXELS) / scale, y: y + (upward * PAN_PIXELS) / scale });
}

const mapKeys = {
  ArrowLeft: () => panBy(-1, 0),
  ArrowRight: () => panBy(1, 0),
  ArrowUp: () => panBy(0, 1),
  ArrowDown: () => panBy(0, -1),
};
const pageKeys = {
  "+": () => zoomBy(ZOOM_STEP),
  "=": () => zoomBy(ZOOM_STEP),
  "-": () => zoomBy(1 / ZOOM_STEP),
  0: () => fly(wholeMap()),
  "/": () => searchBox.select(),
};

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === "Escape") {
    select(null);
    clearSearch();
  }
  if (event.target === searchBox) return;
  const isOnMap = !find("aside").contains(event.target);
  const action = pageKeys[event.key] ?? (isOnMap ? mapKeys[event.key] : undefined);
  if (!action) return;
  event.preventDefault();
  action();
}

/** A name stands for its library, and is the easier of the two to hit. */
function pointedAt(left, top) {
  const corner = stage.getBoundingClientRect();
  const point = boxAt(corner.x + left, corner.y + top, 0, 0);
  for (const { thing, kind, node } of labels.values()) {
    if (kind !== "name" || !node.isConnected) continue;
    if (overlap(point, node.getBoundingClientRect())) return thing;
  }
  return libraryAt(left, top);
}

function listen() {
  const plot = find("#front");
  plot.onpointermove = ({ buttons, offsetX, offsetY }) =>
    showTooltip(buttons ? null : pointedAt(offsetX, offsetY), offsetX, offsetY);
  plot.onpointerleave = () => showTooltip(null);
  const takeOver = () => {
    land();
    showTooltip(null);
  };
  for (const name of ["pointerdown", "wheel"]) {
    plot.addEventListener(name, takeOver, { capture: true, passive: true });
  }
  front.on_event("tap", ({ sx, sy }) => select(pointedAt(sx, sy)));
  find("#zoom-in").onclick = pageKeys["+"];
  find("#zoom-out").onclick = pageKeys["-"];
  find("#zoom-all").onclick = pageKeys[0];
  document.addEventListener("keydown", onKey);
  onThemeChange(() => {
    readTheme();
    drawDots();
  });
}

document.title = ["Library map", data.subject, data.language].filter(Boolean).join(" · ");
find("#language").textContent = data.language;
find("#date").textContent = data.date ? `Facts are as of ${data.date}.` : "";
readTheme();
showProject();
showLegend(redraw);
showSearch(redraw);
listen();
await showDots(placeLabels);
