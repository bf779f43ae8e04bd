// Which part of the map is in view. A view is { x, y, scale }: its centre, and pixels per map unit.
// Map coordinates run from -1 to 1 with y upwards. Pixels are CSS pixels from the stage's top left.

const BASE_SCALE = 400;
const MIN_SCALE = 80;
const MAX_SCALE = 60_000;
const ANIMATION_MS = 450;
const MARGIN = 36;

const stage = find("main");
const viewport = { width: 0, height: 0 };
const camera = { x: 0, y: 0, scale: BASE_SCALE };
let animation = 0;

function toPixel({ x, y }) {
  return [
    viewport.width / 2 + (x - camera.x) * camera.scale,
    viewport.height / 2 - (y - camera.y) * camera.scale,
  ];
}

function toPoint([left, top]) {
  return {
    x: camera.x + (left - viewport.width / 2) / camera.scale,
    y: camera.y - (top - viewport.height / 2) / camera.scale,
  };
}

function isInView([left, top], margin = 0) {
  const { width, height } = viewport;
  return left > -margin && left < width + margin && top > -margin && top < height + margin;
}

/** Returns the view that shows a point of the map at a pixel, at the nearest allowed scale. */
function viewWith({ x, y }, [left, top], wantedScale) {
  const scale = clamp(wantedScale, MIN_SCALE, MAX_SCALE);
  return {
    x: x - (left - viewport.width / 2) / scale,
    y: y + (top - viewport.height / 2) / scale,
    scale,
  };
}

/** Returns the view that fits every library. */
function fullView() {
  const span = (axis) => {
    const values = Float64Array.from(libraries, (library) => library[axis]).sort();
    return [(values[0] + values.at(-1)) / 2, values.at(-1) - values[0]];
  };
  const [[x, width], [y, height]] = [span("x"), span("y")];
  const fit = Math.min((viewport.width - 2 * MARGIN) / width, (viewport.height - MARGIN) / height);
  return { x, y, scale: clamp(fit, MIN_SCALE, MAX_SCALE) };
}

/** Sets the camera at once, and stops any animation. */
function jumpTo(view) {
  cancelAnimationFrame(animation);
  Object.assign(camera, view);
  requestRender();
}

/** Animates the camera to a view. What `view` leaves out stays as it is. */
function flyTo(view) {
  const [from, to, start] = [{ ...camera }, { ...camera, ...view }, performance.now()];
  const duration = matchMedia("(prefers-reduced-motion)").matches ? 1 : ANIMATION_MS;
  const step = () => {
    const progress = Math.min((performance.now() - start + 1) / duration, 1);
    const mix = (a, b) => a + (b - a) * (1 - (1 - progress) ** 3);
    // Interpolating 1 / scale moves the target across the screen without overshooting.
    const scale = 1 / mix(1 / from.scale, 1 / to.scale);
    jumpTo({ x: mix(from.x, to.x), y: mix(from.y, to.y), scale });
    if (progress < 1) animation = requestAnimationFrame(step);
  };
  step();
}

/** Takes the stage's new size, and keeps the same part of the map in view. */
function resizeViewport({ width, height }) {
  const zoom = viewport.width ? camera.scale / fullView().scale : null;
  Object.assign(viewport, { width, height });
  const full = fullView();
  jumpTo(zoom ? { scale: clamp(zoom * full.scale, MIN_SCALE, MAX_SCALE) } : full);
}
