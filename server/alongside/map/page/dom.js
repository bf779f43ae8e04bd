// Small helpers for the document, and for boxes of the form { x, y, width, height }.

/** The minimum gap between two boxes, in pixels. */
const SPACING = 3;

/** Returns a new element. String children become text, never markup. Empty ones are left out. */
function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.filter(Boolean));
  return node;
}

function find(selector) {
  return document.querySelector(selector);
}

function pluralise(count, one, many) {
  return `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
}

function clamp(value, min, max) {
  return Math.min(Math.max(value, min), max);
}

function boxAt(x, y, width, height) {
  return { x: Math.round(x), y: Math.round(y), width, height };
}

/** Returns the element's box, relative to its positioned parent. */
function boxOf(node) {
  return boxAt(node.offsetLeft, node.offsetTop, node.offsetWidth, node.offsetHeight);
}

function overlap(a, b) {
  const vertically = a.y < b.y + b.height && b.y < a.y + a.height;
  return vertically && a.x < b.x + b.width + SPACING && b.x < a.x + a.width + SPACING;
}
