// Names on the map. The most important are placed first, and one that would overlap is left out.

const NAMES_AT_USUAL_SCALE = 40;
const TOPICS_AT_USUAL_SCALE = 14;
/** As multiples of the usual scale. */
const REGIONS_UP_TO = 3.2;
const TOPICS_FROM = 1.7;
/** Of the names, those that matter more than a topic's. */
const LEADING_SHARE = 0.15;
const MOST_NAMES = 160;
const SPACING = 3;

const labels = new Map();
const ring = element("i", { id: "ring" });

function labelFor(thing, kind) {
  if (!labels.has(thing)) {
    const name = kind === "region" ? thing.name.replace("-", " ") : thing.name;
    const className = `label ${kind} ${thing.role ?? ""} ${thing.dead ? "dead" : ""}`;
    const node = tinted(element("span", { className }, name), thing.category);
    labels.set(thing, { thing, kind, node });
  }
  return labels.get(thing);
}

/** Only the zoom decides how many qualify, so that names do not come and go during a pan. */
function wantedLabels() {
  const zoom = camera().scale / USUAL_SCALE;
  const [left, right, bottom, top] = [across.start, across.end, up.start, up.end];
  const isInView = ({ x, y }) => left < x && x < right && bottom < y && y < top;
  const of = (things, kind) =>
    things
      .filter(isInView)
      .slice(0, MOST_NAMES)
      .map((thing) => labelFor(thing, kind));
  const names = lit.slice(0, NAMES_AT_USUAL_SCALE * zoom ** 2.5);
  const topics = data.topics.filter(isInCategories).slice(0, TOPICS_AT_USUAL_SCALE * zoom ** 2);
  return new Set([
    ...of(choice.selected ? [choice.selected] : [], "name"),
    ...of(used, "name"),
    ...of(zoom < REGIONS_UP_TO ? data.regions.filter(isInCategories) : [], "region"),
    ...of(suggested, "name"),
    ...of(names.slice(0, names.length * LEADING_SHARE), "name"),
    ...of(zoom > TOPICS_FROM && !choice.matches ? topics : [], "topic"),
    ...of(names, "name"),
  ]);
}

/** All at once, since each reading of a size after a change has the page laid out again. */
function measure(wanted) {
  const fresh = [...wanted].filter((label) => !label.width);
  find("#labels").append(...fresh.map((label) => label.node));
  for (const label of fresh) {
    Object.assign(label, { width: label.node.offsetWidth, height: label.node.offsetHeight });
  }
}

/** Where a label may go, best first: a name beside its dot, and a region's near its middle. */
function boxesFor({ thing, kind, width, height }, [x, y]) {
  const gap = kind === "name" ? radiusOf(thing) + SPACING + 1 : 0;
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

function boxAt(x, y, width, height) {
  return { x: Math.round(x), y: Math.round(y), width, height };
}

function overlap(a, b) {
  const isLevel = a.y < b.y + b.height && b.y < a.y + a.height;
  return isLevel && a.x < b.x + b.width + SPACING && b.x < a.x + a.width + SPACING;
}

function boxAround(library, project) {
  const [[x, y], radius] = [project(library), radiusOf(library)];
  return boxAt(x - radius, y - radius, 2 * radius, 2 * radius);
}

function fitsStage({ x, y, width, height }) {
  return x >= 0 && y >= 0 && x + width <= extent.width && y + height <= extent.height;
}

/** A box for each of the `wanted` labels that has room, by the label's node. */
function arrange(wanted, project) {
  const around = (library) => boxAround(library, project);
  const avoids = (others) => (box) => !others.some((other) => overlap(box, other));
  const overlays = [...stage.querySelectorAll(".overlay:not([hidden])")].map((node) =>
    boxAt(node.offsetLeft, node.offsetTop, node.offsetWidth, node.offsetHeight),
  );
  const taken = [...overlays, ...used.map(around)];
  const diamonds = suggested.map(around);
  const dots = [...wanted].filter(({ kind }) => kind === "name").map(({ thing }) => around(thing));
  const boxes = new Map();
  for (const label of wanted) {
    const { thing, kind, node } = label;
    const free = boxesFor(label, project(thing)).filter(fitsStage).filter(avoids(taken));
    // Only a library in use may cover a suggestion's mark, and only for want of another place.
    const fair = free.filter(avoids(diamonds));
    const clear = kind === "region" ? undefined : fair.find(avoids(dots));
    const box = clear ?? fair[0] ?? (thing.role === "used" && free[0]);
    if (!box) continue;
    boxes.set(node, box);
    taken.push(box, ...(kind === "name" ? [around(thing)] : []));
  }
  return boxes;
}

function placeLabels() {
  const [project, wanted, shelf] = [projection(), wantedLabels(), find("#labels")];
  measure(wanted);
  const boxes = arrange(wanted, project);
  if (choice.selected) {
    boxes.set(ring, boxAround(choice.selected, project));
    ring.style.width = `${boxes.get(ring).width}px`;
  }
  for (const node of [...shelf.children]) if (!boxes.has(node)) node.remove();
  for (const [node, { x, y }] of boxes) {
    node.style.transform = `translate(${x}px, ${y}px)`;
    if (!node.isConnected) shelf.append(node);
  }
}
