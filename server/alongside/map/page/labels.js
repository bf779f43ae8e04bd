// Names on the map. The most important are placed first, and one that would overlap is left out.

const NAMES_AT_BASE_SCALE = 40;
const TOPICS_AT_BASE_SCALE = 14;
/** Zoom limits, as multiples of the base scale. */
const REGIONS_MAX_ZOOM = 3.2;
const TOPICS_MIN_ZOOM = 1.7;
/** The share of library names that are placed before the topics. */
const PRIORITY_SHARE = 0.15;
const MAX_PER_GROUP = 160;

const labels = new Map();
const ring = element("i", { id: "ring" });
let placedNames = [];

function labelFor(item, kind) {
  if (!labels.has(item)) {
    const name = kind === "region" ? item.name.replace("-", " ") : item.name;
    const className = `label ${kind} ${item.role ?? ""} ${item.dead ? "dead" : ""}`;
    const node = withColour(element("span", { className }, name), item.category);
    labels.set(item, { item, kind, node });
  }
  return labels.get(item);
}

/** Returns the labels in view, by priority. The cut-off depends on zoom alone, to avoid flicker. */
function candidateLabels() {
  const zoom = camera.scale / BASE_SCALE;
  const labelsOf = (items, kind) =>
    items
      .filter((item) => isInView(toPixel(item)))
      .slice(0, MAX_PER_GROUP)
      .map((item) => labelFor(item, kind));
  const names = [...state.highlighted].slice(0, NAMES_AT_BASE_SCALE * zoom ** 2.5);
  const topics = data.topics.filter(isInCategories).slice(0, TOPICS_AT_BASE_SCALE * zoom ** 2);
  return new Set([
    ...labelsOf(state.selected ? [state.selected] : [], "name"),
    ...labelsOf(used, "name"),
    ...labelsOf(zoom < REGIONS_MAX_ZOOM ? data.regions.filter(isInCategories) : [], "region"),
    ...labelsOf(suggested, "name"),
    ...labelsOf(names.slice(0, names.length * PRIORITY_SHARE), "name"),
    ...labelsOf(zoom > TOPICS_MIN_ZOOM && !state.matches ? topics : [], "topic"),
    ...labelsOf(names, "name"),
  ]);
}

/** Measures new labels in one batch, to force only one layout. */
function measure(candidates) {
  const unmeasured = [...candidates].filter((label) => !label.width);
  find("#labels").append(...unmeasured.map((label) => label.node));
  for (const label of unmeasured) {
    Object.assign(label, { width: label.node.offsetWidth, height: label.node.offsetHeight });
  }
}

/** Returns a label's possible boxes, best first: beside a dot, or near a region's centre. */
function boxesFor({ item, kind, width, height }) {
  const [x, y] = toPixel(item);
  const gap = kind === "name" ? radiusOf(item) + SPACING + 1 : 0;
  const [beside, above] = [gap + width / 2, gap + height / 2];
  const shifts =
    kind === "name"
      ? [
          [beside, 0],
          [-beside, 0],
          [0, -above],
          [0, above],
        ]
      : [0, -1, 1, -2, 2].map((lines) => [0, lines * height]);
  return shifts.map(([dx, dy]) => boxAt(x + dx - width / 2, y + dy - height / 2, width, height));
}

function fitsViewport({ x, y, width, height }) {
  return x >= 0 && y >= 0 && x + width <= viewport.width && y + height <= viewport.height;
}

/** Returns a map from node to box, for each candidate that has room. */
function arrange(candidates) {
  const avoids = (others) => (box) => !others.some((other) => overlap(box, other));
  const overlays = [...stage.querySelectorAll(".overlay:not([hidden])")].map(boxOf);
  const taken = [...overlays, ...used.map(dotBox)];
  const diamonds = suggested.map(dotBox);
  const dots = [...candidates]
    .filter(({ kind }) => kind === "name")
    .map(({ item }) => dotBox(item));
  const boxes = new Map();
  for (const label of candidates) {
    const { item, kind, node } = label;
    const free = boxesFor(label).filter(fitsViewport).filter(avoids(taken));
    // Only a used library's label may cover a diamond, and only as a last resort.
    const offDiamonds = free.filter(avoids(diamonds));
    const offDots = kind === "region" ? undefined : offDiamonds.find(avoids(dots));
    const box = offDots ?? offDiamonds[0] ?? (item.role === "used" && free[0]);
    if (!box) continue;
    boxes.set(node, box);
    taken.push(box, ...(kind === "name" ? [dotBox(item)] : []));
  }
  return boxes;
}

function placeLabels() {
  const [candidates, layer] = [candidateLabels(), find("#labels")];
  measure(candidates);
  const boxes = arrange(candidates);
  placedNames = [...candidates]
    .filter(({ kind, node }) => kind === "name" && boxes.has(node))
    .map(({ item, node }) => ({ library: item, box: boxes.get(node) }));
  if (state.selected) {
    boxes.set(ring, dotBox(state.selected));
    ring.style.width = `${boxes.get(ring).width}px`;
  }
  for (const node of [...layer.children]) if (!boxes.has(node)) node.remove();
  for (const [node, { x, y }] of boxes) {
    node.style.transform = `translate(${x}px, ${y}px)`;
    if (!node.isConnected) layer.append(node);
  }
}

/** Returns the library whose label is at the pixel, if any. */
function libraryLabelledAt(left, top) {
  return placedNames.find(({ box }) => overlap(box, boxAt(left, top, 0, 0)))?.library;
}
