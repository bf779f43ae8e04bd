// Which part of the map is in view. Bokeh's tools move it too, through the two ranges.

/** Scales are in pixels to one unit of the map, which runs from -1 to 1. */
const USUAL_SCALE = 400;
const LEAST_SCALE = 80;
const GREATEST_SCALE = 60_000;
const FLIGHT_MS = 450;
const MARGIN = 36;

const stage = find("main");
const across = new Bokeh.Range1d({ start: -1, end: 1 });
const up = new Bokeh.Range1d({ start: -1, end: 1 });
let extent = { width: stage.clientWidth, height: stage.clientHeight };
let flight = 0;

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

/** Keeps the same part of the map in view as the stage's size changes. */
function followStage() {
  new ResizeObserver(() => {
    const resized = { width: stage.clientWidth, height: stage.clientHeight };
    // A hidden tab has no size, and the camera must outlast that.
    if (!resized.width || !resized.height) return;
    const before = camera();
    const zoom = before.scale / wholeMap().scale;
    extent = resized;
    const scale = zoom * wholeMap().scale;
    look(Number.isFinite(scale) ? { ...before, scale } : wholeMap());
  }).observe(stage);
}
