// Starts the page, and redraws it when the camera, the filters, the theme or the screen change.

let pendingFrame = 0;

/** Draws the dots and labels in the next frame, once however often it is called. */
function requestRender() {
  pendingFrame ||= requestAnimationFrame(() => {
    pendingFrame = 0;
    if (!viewport.width) return; // The page has not been shown yet.
    drawDots();
    placeLabels();
  });
}

/** Updates the page after a change to the filters or the search. */
function applyFilters() {
  updateLegend();
  updateSearch();
  const matches = state.matches && new Set(state.matches);
  const isHighlighted = matches ? (library) => matches.has(library) : passesFilters;
  state.highlighted = new Set(libraries.filter(isHighlighted));
  requestRender();
}

/** Redraws when the window moves to a screen with another pixel density. */
function watchPixelRatio() {
  const current = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
  current.addEventListener("change", watchPixelRatio, { once: true });
  requestRender();
}

document.title = ["Library map", data.subject, data.language].filter(Boolean).join(" · ");
find("#language").textContent = data.language;
find("#date").textContent = data.date ? `Facts are as of ${data.date}.` : "";
readTheme();
setUpProject();
setUpLegend();
setUpSearch();
setUpInput();
watchPixelRatio();
onThemeChange(() => {
  readTheme();
  requestRender();
});
new ResizeObserver(([{ contentRect }]) => {
  // A hidden tab has no size. Keep the view for when it is shown again.
  if (!contentRect.width || !contentRect.height) return;
  resizeViewport(contentRect);
  uncoverSelected();
}).observe(stage);
