// Paints anti-aliased circles straight into an ImageData. For 15,000 small dots this is faster
// than the canvas's own `arc` where there is no GPU.

/** Blends a ring over the image. Lengths are in its pixels. An `inner` of -1 gives a disc. */
function paintRing({ data, width, height }, x, y, inner, outer, colour, opacity) {
  const [red, green, blue] = colour;
  const midRadius = (outer + inner) / 2;
  const halfWidth = (outer - inner) / 2;
  const left = Math.max(Math.floor(x - outer), 0);
  const right = Math.min(Math.ceil(x + outer), width);
  const top = Math.max(Math.floor(y - outer), 0);
  const bottom = Math.min(Math.ceil(y + outer), height);
  for (let row = top; row < bottom; row++) {
    for (let column = left; column < right; column++) {
      const dx = column + 0.5 - x;
      const dy = row + 0.5 - y;
      const distance = Math.sqrt(dx * dx + dy * dy);
      const depth = halfWidth - Math.abs(distance - midRadius);
      if (depth <= -0.5) continue;
      const source = depth < 0.5 ? (depth + 0.5) * opacity : opacity;
      // "Source over" compositing without premultiplied alpha. Integers make it faster.
      const at = 4 * (row * width + column);
      const alpha = 255 * source + data[at + 3] * (1 - source);
      const weight = ((256 * 255 * source) / alpha) | 0;
      data[at] += ((red - data[at]) * weight) >> 8;
      data[at + 1] += ((green - data[at + 1]) * weight) >> 8;
      data[at + 2] += ((blue - data[at + 2]) * weight) >> 8;
      data[at + 3] = (alpha + 0.5) | 0;
    }
  }
}
