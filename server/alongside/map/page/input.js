// Mouse, touch and keyboard input for the map.

const ZOOM_STEP = 2;
const PAN_PIXELS = 120;
/** A pointer that moves further than this, in pixels, drags rather than clicks. */
const CLICK_TOLERANCE = 5;
/** Zoom per pixel scrolled, as a logarithm. A trackpad's pinch arrives as a wheel with Ctrl. */
const WHEEL_SPEED = 0.0025;
const PINCH_SPEED = 0.01;
/** The most that one wheel event zooms, as a logarithm. */
const MAX_WHEEL_ZOOM = 0.5;

/** The pixel of each pointer that is down, by its id. */
const pointers = new Map();
/** Where the pointer went down, or null once the gesture is a drag or a pinch. */
let clickStart = null;

function pixelOf({ offsetX, offsetY }) {
  return [offsetX, offsetY];
}

function distanceBetween([ax, ay], [bx, by]) {
  return Math.hypot(ax - bx, ay - by);
}

function libraryUnder(pixel) {
  return libraryLabelledAt(...pixel) ?? libraryAt(...pixel);
}

/** Shows the tooltip for whatever is at the pixel. Null hides it. */
function hover(pixel) {
  const library = pixel && libraryUnder(pixel);
  canvas.classList.toggle("pointing", Boolean(library));
  showTooltip(library, ...(pixel ?? []));
}

/** Returns the midpoint of the first two pointers, and their distance (0 for one pointer). */
function gesture() {
  const [a, b = a] = pointers.values();
  return { centre: [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2], spread: distanceBetween(a, b) };
}

function onPointerDown(event) {
  if (event.button !== 0) return;
  canvas.setPointerCapture(event.pointerId);
  pointers.set(event.pointerId, pixelOf(event));
  clickStart = pointers.size === 1 ? pixelOf(event) : null;
  jumpTo(camera);
  hover(null);
}

function onPointerMove(event) {
  const pixel = pixelOf(event);
  if (!pointers.has(event.pointerId)) return hover(pixel);
  if (clickStart && distanceBetween(clickStart, pixel) <= CLICK_TOLERANCE) return;
  clickStart = null;
  const before = gesture();
  pointers.set(event.pointerId, pixel);
  const after = gesture();
  const zoom = before.spread && after.spread ? after.spread / before.spread : 1;
  jumpTo(viewWith(toPoint(before.centre), after.centre, camera.scale * zoom));
}

function onPointerUp(event) {
  if (pointers.has(event.pointerId) && clickStart) select(libraryUnder(clickStart));
}

function onWheel(event) {
  event.preventDefault();
  const exponent = -event.deltaY * (event.ctrlKey ? PINCH_SPEED : WHEEL_SPEED);
  const zoom = Math.exp(clamp(exponent, -MAX_WHEEL_ZOOM, MAX_WHEEL_ZOOM));
  jumpTo(viewWith(toPoint(pixelOf(event)), pixelOf(event), camera.scale * zoom));
  hover(null);
}

function zoomBy(factor) {
  flyTo({ scale: clamp(camera.scale * factor, MIN_SCALE, MAX_SCALE) });
}

function panBy(right, up) {
  const step = PAN_PIXELS / camera.scale;
  flyTo({ x: camera.x + right * step, y: camera.y + up * step });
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
  0: () => flyTo(fullView()),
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
  hover(null);
  action();
}

function setUpInput() {
  canvas.onpointerdown = onPointerDown;
  canvas.onpointermove = onPointerMove;
  canvas.onpointerup = onPointerUp;
  canvas.onlostpointercapture = ({ pointerId }) => pointers.delete(pointerId);
  canvas.onpointerleave = () => hover(null);
  canvas.addEventListener("wheel", onWheel, { passive: false });
  find("#zoom-in").onclick = pageKeys["+"];
  find("#zoom-out").onclick = pageKeys["-"];
  find("#zoom-all").onclick = pageKeys[0];
  find("aside").onkeydown = onSidebarKey;
  document.addEventListener("keydown", onKey);
}
