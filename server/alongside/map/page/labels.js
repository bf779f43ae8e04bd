// Names on the map. The most important are placed first, and one that would overlap is left out.

const NAMES_AT_USUAL_SCALE = 28;
const TOPICS_AT_USUAL_SCALE = 14;
/** As multiples of the usual scale. */
const REGIONS_UP_TO = 3.2;
const TOPICS_FROM = 1.7;
const MOST_NAMES = 250;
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
function wantedLabels(project) {
  const zoom = camera().scale / USUAL_SCALE;
  const isInView = (thing) => {
    const [x, y] = project(thing);
    return x > 0 && y > 0 && x < extent.width && y < extent.height;
  };
  const of = (things, kind) =>
    things
      .filter(isInView)
      .slice(0, MOST_NAMES)
      .map((thing) => labelFor(thing, kind));
  const names = libraries.filter(isLit).slice(0, NAMES_AT_USUAL_SCALE * zoom ** 2.5);
  const topics = data.topics.filter(isInCategories).slice(0, TOPICS_AT_USUAL_SCALE * zoom ** 2);
  return new Set([
    ...of(choice.selected ? [choice.selected] : [], "name"),
    ...of(used, "name"),
    ...of(zoom < REGIONS_UP_TO ? data.regions.filter(isInCategories) : [], "region"),
    ...of(suggested, "name"),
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
  return shifts.map(([dx, dy]) => [x + dx - width / 2, y + dy - height / 2, width, height]);
}

function overlap([ax, ay, aw, ah], [bx, by, bw, bh]) {
  return ax < bx + bw + SPACING && bx < ax + aw + SPACING && ay < by + bh && by < ay + ah;
}

function placeLabels() {
  const project = projection();
  const wanted = wantedLabels(project);
  measure(wanted);
  const around = (library) => {
    const [[x, y], radius] = [project(library), radiusOf(library)];
    return [x - radius, y - radius, 2 * radius, 2 * radius];
  };
  const taken = [...used, ...suggested].map(around);
  const isFree = (box) => {
    const [x, y, width, height] = box;
    const fits = x >= 0 && y >= 0 && x + width <= extent.width && y + height <= extent.height;
    return fits && !taken.some((other) => overlap(box, other));
  };
  const placed = new Set();
  const put = (node, [x, y]) => {
    node.style.transform = `translate(${x}px, ${y}px)`;
    placed.add(node);
  };
  for (const label of wanted) {
    const box = boxesFor(label, project(label.thing)).find(isFree);
    if (!box) continue;
    put(label.node, box);
    taken.push(box, ...(label.kind === "name" ? [around(label.thing)] : []));
  }
  if (choice.selected) {
    const box = around(choice.selected);
    ring.style.width = `${box[2]}px`;
    put(ring, box);
  }
  const shelf = find("#labels");
  for (const node of [...shelf.children]) if (!placed.has(node)) node.remove();
  shelf.append(...[...placed].filter((node) => !node.isConnected));
}
