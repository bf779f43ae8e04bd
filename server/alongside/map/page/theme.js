// Colours: the style sheet has the themes, and the canvas needs them as numbers.

const GOLDEN_ANGLE = 137.508;
const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
const hues = new Map(data.categories.map(([name], index) => [name, index]));

/** As CSS. Categories that follow one another differ in both hue and lightness. */
function colourOf(category) {
  const index = hues.get(category);
  if (index === undefined) return "var(--grey)";
  const lightness = `calc(var(--tone) + ${0.06 * ((index % 3) - 1)})`;
  return `oklch(${lightness} 0.155 ${(250 + index * GOLDEN_ANGLE) % 360})`;
}

function tinted(made, category) {
  made.style.setProperty("--colour", colourOf(category));
  return made;
}

const pixel = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });

function resolved(colour) {
  const probe = document.body.appendChild(element("i"));
  probe.style.color = colour;
  pixel.fillStyle = getComputedStyle(probe).color;
  probe.remove();
  pixel.fillRect(0, 0, 1, 1);
  return `rgb(${pixel.getImageData(0, 0, 1, 1).data.slice(0, 3).join(", ")})`;
}

const palette = {};

/** VS Code names its theme in the body's classes, which then outrank the system's. */
function readTheme() {
  const has = (name) => document.body.classList.contains(`vscode-${name}`);
  const isLight = has("light") || has("high-contrast-light");
  const isDark = !isLight && (has("dark") || has("high-contrast") || systemIsDark.matches);
  document.documentElement.dataset.theme = isDark ? "dark" : "light";
  for (const name of ["ink", "paper", "grey"]) palette[name] = resolved(`var(--${name})`);
  palette.categories = new Map([...hues.keys()].map((name) => [name, resolved(colourOf(name))]));
}

function onThemeChange(listener) {
  systemIsDark.addEventListener("change", listener);
  new MutationObserver(listener).observe(document.body, { attributeFilter: ["class"] });
}
