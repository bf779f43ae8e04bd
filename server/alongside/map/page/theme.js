// Colours. The style sheet defines the themes, and `palette` copies them for the canvas.

const GOLDEN_ANGLE = 137.508;
const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
const categoryIndex = new Map(data.categories.map(([name], index) => [name, index]));

/** Returns a CSS colour. Consecutive categories differ in both hue and lightness. */
function colourOf(category) {
  const index = categoryIndex.get(category);
  if (index === undefined) return "var(--grey)";
  const lightness = `calc(var(--tone) + ${0.06 * ((index % 3) - 1)})`;
  return `oklch(${lightness} 0.155 ${(250 + index * GOLDEN_ANGLE) % 360})`;
}

function withColour(node, category) {
  node.style.setProperty("--colour", colourOf(category));
  return node;
}

const colourProbe = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });

/** Returns any CSS colour, variables included, as [red, green, blue]. */
function toRgb(colour) {
  const probe = document.body.appendChild(element("i"));
  probe.style.color = colour;
  colourProbe.fillStyle = getComputedStyle(probe).color;
  probe.remove();
  colourProbe.fillRect(0, 0, 1, 1);
  return [...colourProbe.getImageData(0, 0, 1, 1).data.slice(0, 3)];
}

const palette = {};

/** VS Code names its theme in the body's classes, which override the system's theme. */
function readTheme() {
  const has = (name) => document.body.classList.contains(`vscode-${name}`);
  const isLight = has("light") || has("high-contrast-light");
  const isDark = !isLight && (has("dark") || has("high-contrast") || systemIsDark.matches);
  document.documentElement.dataset.theme = isDark ? "dark" : "light";
  for (const name of ["ink", "paper", "grey"]) palette[name] = toRgb(`var(--${name})`);
  palette.categories = new Map(data.categories.map(([name]) => [name, toRgb(colourOf(name))]));
}

function onThemeChange(listener) {
  systemIsDark.addEventListener("change", listener);
  new MutationObserver(listener).observe(document.body, { attributeFilter: ["class"] });
}
