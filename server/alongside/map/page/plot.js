// The dots and the camera. Bokeh draws on a plain canvas, so no WebGL is needed.

/** Scales are in pixels to one unit of the map, which runs from -1 to 1. */
const USUAL_SCALE = 400;
const LEAST_SCALE = 80;
const GREATEST_SCALE = 60_000;
const FLIGHT_MS = 450;
const MARGIN = 36;
const REACH = 10;

const stage = find("main");
const across = new Bokeh.Range1d({ start: -1, end: 1 });
const up = new Bokeh.Range1d({ start: -1, end: 1 });
const wheel = new Bokeh.WheelZoomTool({ maintain_focus: true, speed: 1 / 400 });
const figure = Bokeh.Plotting.figure({
  x_range: across,
  y_range: up,
  x_axis_type: null,
  y_axis_type: null,
  tools: [new Bokeh.PanTool(), wheel],
  active_scroll: wheel,
  toolbar_location: null,
  context_menu: null,
  sizing_mode: "stretch_both",
  min_border: 0,
  background_fill_color: null,
  border_fill_color: null,
  outline_line_color: null,
  lod_threshold: null,
});

/** Returns the function that fills the layer: each of `columns` gives a value for a library. */
function layer(style, columns) {
  const all = Object.entries({ x: ({ x }) => x, y: ({ y }) => y, ...columns });
  const table = (shown) => Object.fromEntries(all.map(([name, value]) => [name, shown.map(value)]));
  const source = new Bokeh.ColumnDataSource({ data: table([]) });
  const fields = Object.fromEntries(all.map(([field]) => [field, { field }]));
  figure.scatter({ source, ...fields, ...style });
  return (shown) => (source.data = table(shown));
}

const inkOf = ({ category }) => palette.categories.get(category) ?? palette.grey;
const dot = { size: sizeOf, fill_color: inkOf };
const fillUnlit = layer(
  { line_color: null, fill_alpha: 0.16 },
  { ...dot, fill_color: () => palette.grey },
);
const fillDead = layer({ fill_color: null, line_alpha: 0.6 }, { size: sizeOf, line_color: inkOf });
const fillLiving = layer({ line_color: null }, { ...dot, fill_alpha: (l) => 0.55 + l.weight / 2 });
const marked = { marker: ({ role }) => (role === "suggested" ? "diamond" : "circle") };
const fillMarks = layer(
  { line_width: 2 },
  {
    ...marked,
    size: markSizeOf,
    fill_color: (library) => (library.dead ? palette.paper : inkOf(library)),
    line_color: () => palette.ink,
  },
);

let extent = { width: stage.clientWidth, height: stage.clientHeight };
/** Dots grow with the zoom, but in steps: resizing them all at each frame would be slow. */
let growth = 0;
let flight = 0;

function sizeOf({ weight }) {
  const roominess = Math.min((15_000 / libraries.length) ** 0.2, 1.7);
  return (2.3 * roominess + 13 * weight ** 2.5) * 1.25 ** growth;
}

function markSizeOf(library) {
  return Math.max(sizeOf(library), 11) * (library.role === "suggested" ? 1.45 : 1);
}

function radiusOf(library) {
  return (library.role ? markSizeOf(library) + 2 : sizeOf(library)) / 2;
}

function drawDots() {
  const lit = libraries.filter(isLit).reverse();
  fillUnlit(libraries.filter((library) => !isLit(library)));
  fillDead(lit.filter((library) => library.dead));
  fillLiving(lit.filter((library) => !library.dead));
  fillMarks([...suggested, ...used]);
}

function growDots() {
  const wanted = Math.round(Math.log2(camera().scale / USUAL_SCALE));
  if (growth === (growth = Math.min(Math.max(wanted, -2), 4))) return;
  drawDots();
}

function camera() {
  const scale = extent.width / (across.end - across.start);
  return { x: (across.start + across.end) / 2, y: (up.start + up.end) / 2, scale };
}

/** Returns the function from a place on the map to its pixel on the stage. */
function projection() {
  const [{ scale }, left, top] = [camera(), across.start, up.end];
  return ({ x, y }) => [(x - left) * scale, (top - y) * scale];
}

function look({ x, y, scale }) {
  const kept = Math.min(Math.max(scale, LEAST_SCALE), GREATEST_SCALE);
  for (const [range, middle, pixels] of [
    [across, x, extent.width],
    [up, y, extent.height],
  ]) {
    range.setv({
      start: middle - pixels / kept / 2,
      end: middle + pixels / kept / 2,
      min_interval: pixels / GREATEST_SCALE,
      max_interval: pixels / LEAST_SCALE,
    });
  }
}

function fly(target) {
  const [from, began] = [camera(), performance.now()];
  const to = { ...from, ...target };
  const duration = matchMedia("(prefers-reduced-motion)").matches ? 1 : FLIGHT_MS;
  const step = () => {
    const time = Math.min((performance.now() - began + 1) / duration, 1);
    const eased = 1 - (1 - time) ** 3;
    // Mixing the views' widths, not their scales, keeps the target in sight all the way.
    const mix = (a, b) => a + (b - a) * eased;
    look({
      x: mix(from.x, to.x),
      y: mix(from.y, to.y),
      scale: 1 / mix(1 / from.scale, 1 / to.scale),
    });
    if (time < 1) flight = requestAnimationFrame(step);
  };
  land();
  step();
}

function land() {
  cancelAnimationFrame(flight);
}

function wholeMap() {
  const span = (axis) => {
    const values = libraries.map((library) => library[axis]).sort((a, b) => a - b);
    return [(values[0] + values.at(-1)) / 2, values.at(-1) - values[0]];
  };
  const [[x, width], [y, height]] = [span("x"), span("y")];
  const scale = Math.min((extent.width - 2 * MARGIN) / width, (extent.height - MARGIN) / height);
  return { x, y, scale };
}

/** The library under the pointer, or near it. Those of the project lie on top. */
function libraryAt(left, top) {
  const project = projection();
  let [nearest, least] = [null, REACH];
  for (const library of libraries) {
    const [x, y] = project(library);
    const distance = Math.hypot(x - left, y - top);
    if (distance > 4 * REACH || !(library.role || isLit(library))) continue;
    const gap = distance - radiusOf(library) - (library.role ? REACH / 2 : 0);
    if (gap < least) [nearest, least] = [library, gap];
  }
  return nearest;
}

/** Calls `painted` after each frame. */
async function showPlot(painted) {
  look(wholeMap());
  drawDots();
  const view = await Bokeh.Plotting.show(figure, "#plot");
  view.repainted.connect(() => {
    growDots();
    painted();
  });
  new ResizeObserver(() => {
    // A hidden tab has no size, and the camera must outlast that.
    if (!stage.clientWidth || !stage.clientHeight) return;
    const before = camera();
    const shorter = ({ width, height }) => Math.min(width, height);
    const resized = { width: stage.clientWidth, height: stage.clientHeight };
    const scale = (before.scale * shorter(resized)) / shorter(extent);
    extent = resized;
    look(Number.isFinite(scale) ? { ...before, scale } : wholeMap());
    painted();
  }).observe(stage);
}
