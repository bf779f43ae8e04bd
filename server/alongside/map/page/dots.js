// The dots, which Bokeh draws on plain canvases, so that no WebGL is needed.
//
// Drawing them all takes several frames. So only the most used are in the `front` figure. The rest
// are in the `back` one, which is slid and stretched as a picture until the camera comes to rest.

const IN_FRONT = 300;
const REST_MS = 150;
const REACH = 10;

function bareFigure(settings) {
  return Bokeh.Plotting.figure({
    x_axis_type: null,
    y_axis_type: null,
    toolbar_location: null,
    context_menu: null,
    sizing_mode: "stretch_both",
    min_border: 0,
    background_fill_color: null,
    border_fill_color: null,
    outline_line_color: null,
    lod_threshold: null,
    ...settings,
  });
}

// Bokeh takes a short hold for a "press", after which the pointer would no longer drag the map.
Bokeh.require("core/ui_gestures").UIGestures.press_threshold = 2 ** 31 - 1;
const [drag, wheel] = [new Bokeh.PanTool(), new Bokeh.WheelZoomTool({ speed: 1 / 400 })];
const gestures = { tools: [drag, wheel], active_drag: drag, active_scroll: wheel };
const front = bareFigure({ x_range: across, y_range: up, ...gestures });
const back = bareFigure({ x_range: across.clone(), y_range: up.clone(), tools: [] });

/** Returns the function that fills the layer: each of `columns` gives a value for a library. */
function layer(figure, style, columns) {
  const all = Object.entries({ x: ({ x }) => x, y: ({ y }) => y, ...columns });
  const table = (shown) => Object.fromEntries(all.map(([name, value]) => [name, shown.map(value)]));
  const source = new Bokeh.ColumnDataSource({ data: table([]) });
  const fields = Object.fromEntries(all.map(([field]) => [field, { field }]));
  figure.scatter({ source, ...fields, ...style });
  return (shown) => (source.data = table(shown));
}

const inkOf = ({ category }) => palette.categories.get(category) ?? palette.grey;
const solid = { size: sizeOf, fill_color: inkOf, fill_alpha: ({ weight }) => 0.62 + weight / 3 };
const faint = { size: sizeOf, fill_color: () => palette.grey };
const hollow = { size: sizeOf, line_color: inkOf };
const marked = {
  marker: ({ role }) => (role === "suggested" ? "diamond" : "circle"),
  size: markSizeOf,
  fill_color: (library) => (library.dead ? palette.paper : inkOf(library)),
  line_color: () => palette.ink,
};
const fillUnlit = layer(back, { line_color: null, fill_alpha: 0.16 }, faint);
const fillDead = layer(back, { fill_color: null, line_alpha: 0.7 }, hollow);
const fillLesser = layer(back, { line_color: null }, solid);
const fillLeading = layer(front, { line_color: null }, solid);
const fillMarks = layer(front, { line_width: 2 }, marked);

/** Dots grow with the zoom, in steps. */
let growth = 0;
let resting = 0;
let lit = [];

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
  lit = libraries.filter(isLit);
  const plain = lit.filter((library) => !library.role);
  const living = plain.filter((library) => !library.dead);
  fillUnlit(libraries.filter((library) => !isLit(library)));
  fillDead(plain.filter((library) => library.dead));
  fillLesser(living.slice(IN_FRONT));
  fillLeading(living.slice(0, IN_FRONT).reverse());
  fillMarks([...suggested, ...used]);
}

/** Has the back drawn again for the camera as it is now. */
function catchUp() {
  back.x_range.setv({ start: across.start, end: across.end });
  back.y_range.setv({ start: up.start, end: up.end });
  const wanted = Math.min(Math.max(Math.round(Math.log2(camera().scale / USUAL_SCALE)), -2), 4);
  if (wanted === growth) return;
  growth = wanted;
  drawDots();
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
async function showDots(painted) {
  look(wholeMap());
  drawDots();
  catchUp();
  const [backView, frontView] = await Promise.all([
    Bokeh.Plotting.show(back, "#back"),
    Bokeh.Plotting.show(front, "#front"),
  ]);
  // The stage takes the keyboard, and Bokeh's own stop would be a second one that does nothing.
  frontView.canvas_view.events_el.removeAttribute("tabindex");
  const viewOfBack = () => {
    const { start, end } = back.x_range;
    return { x: start, y: back.y_range.end, width: end - start };
  };
  let drawn = viewOfBack();
  const alignBack = () => {
    const [[x, y], stretch] = [projection()(drawn), drawn.width / (across.end - across.start)];
    find("#back").style.transform = `translate(${x}px, ${y}px) scale(${stretch})`;
  };
  backView.repainted.connect(() => {
    drawn = viewOfBack();
    alignBack();
  });
  frontView.repainted.connect(() => {
    alignBack();
    clearTimeout(resting);
    resting = setTimeout(catchUp, REST_MS);
    painted();
  });
  followStage();
  painted();
}
