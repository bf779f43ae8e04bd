// Draws the libraries on a 2D canvas, and finds the one at a pixel.

/** How far from a dot's edge the pointer still hits it, in pixels. */
const HIT_DISTANCE = 10;
/** More than the radius of any dot, in pixels. */
const MAX_RADIUS = 32;
const MIN_MARKER_RADIUS = 5.5;

const canvas = find("canvas");
const context = canvas.getContext("2d");
/** The least popular library's radius at the base scale. It is larger on a sparser map. */
const minRadius = 1.15 * Math.min((15_000 / libraries.length) ** 0.2, 1.7);
/** The least popular first, so that popular libraries lie on top. */
const drawOrder = libraries.filter((library) => !library.role).reverse();
let image = null;
let pixelRatio = 1;

/** Returns the factor for dot sizes, which grow by a quarter each time the zoom doubles. */
function dotScale() {
  return 1.25 ** clamp(Math.log2(camera.scale / BASE_SCALE), -2, 4);
}

function radiusOf({ weight, role }, scale = dotScale()) {
  const radius = (minRadius + 6.5 * weight ** 2.5) * scale;
  if (!role) return radius;
  return Math.max(radius, MIN_MARKER_RADIUS) * (role === "suggested" ? 1.45 : 1) + 1;
}

function dotBox(library) {
  const [[x, y], radius] = [toPixel(library), radiusOf(library)];
  return boxAt(x - radius, y - radius, 2 * radius, 2 * radius);
}

function dotColour({ category }) {
  return palette.categories.get(category) ?? palette.grey;
}

function traceCircle([x, y], radius) {
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
}

function traceDiamond([x, y], radius) {
  context.beginPath();
  context.moveTo(x, y - radius);
  context.lineTo(x + radius / 1.5, y);
  context.lineTo(x, y + radius);
  context.lineTo(x - radius / 1.5, y);
  context.closePath();
}

/** Clears the image, and gives it and the canvas one pixel for each pixel of the screen. */
function resetImage() {
  pixelRatio = devicePixelRatio;
  const width = Math.round(viewport.width * pixelRatio) || 1;
  const height = Math.round(viewport.height * pixelRatio) || 1;
  if (image?.width === width && image.height === height) {
    image.data.fill(0);
  } else {
    image = new ImageData(width, height);
    Object.assign(canvas, { width, height });
  }
}

/** Paints a dot: grey if dimmed, hollow if retired or dormant, and otherwise solid. */
function paintDot(library, scale, isDimmed) {
  const pixel = toPixel(library);
  if (!isInView(pixel, MAX_RADIUS)) return;
  const [x, y] = [pixel[0] * pixelRatio, pixel[1] * pixelRatio];
  const radius = radiusOf(library, scale) * pixelRatio;
  if (isDimmed) {
    paintRing(image, x, y, -1, radius, palette.grey, 0.16);
  } else if (library.dead) {
    const half = pixelRatio / 2;
    paintRing(image, x, y, radius - half, radius + half, dotColour(library), 0.7);
  } else {
    paintRing(image, x, y, -1, radius, dotColour(library), 0.62 + library.weight / 3);
  }
}

/** Draws an outlined circle for a used library, or a diamond for a suggested one. */
function drawMarker(library) {
  const trace = library.role === "suggested" ? traceDiamond : traceCircle;
  trace(toPixel(library), radiusOf(library) - 1);
  context.fillStyle = `rgb(${library.dead ? palette.paper : dotColour(library)})`;
  context.strokeStyle = `rgb(${palette.ink})`;
  context.lineWidth = 2;
  context.fill();
  context.stroke();
}

function drawDots() {
  resetImage();
  const scale = dotScale();
  for (const library of drawOrder) {
    if (!state.highlighted.has(library)) paintDot(library, scale, true);
  }
  for (const library of drawOrder) {
    if (state.highlighted.has(library)) paintDot(library, scale, false);
  }
  context.putImageData(image, 0, 0);
  context.setTransform(pixelRatio, 0, 0, pixelRatio, 0, 0);
  [...suggested, ...used].forEach(drawMarker);
}

/** Returns the library whose dot is at or near the pixel, or null. Marked ones are preferred. */
function libraryAt(left, top) {
  let [nearest, nearestGap] = [null, HIT_DISTANCE];
  for (const library of [...used, ...suggested, ...state.highlighted]) {
    const [x, y] = toPixel(library);
    const distance = Math.hypot(x - left, y - top);
    if (distance > MAX_RADIUS + HIT_DISTANCE) continue;
    const gap = distance - radiusOf(library) - (library.role ? HIT_DISTANCE / 2 : 0);
    if (gap < nearestGap) [nearest, nearestGap] = [library, gap];
  }
  return nearest;
}
