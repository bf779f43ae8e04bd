// Finds libraries by their names, and by the words that describe them.

const FIRST_RESULTS = 30;
const MORE_RESULTS = 100;
const searchBox = find("#search");
const searchable = libraries.map((library) => ({
  library,
  names: [library.name.toLowerCase(), library.package.toLowerCase()],
  text: ` ${library.name} ${library.package} ${library.category} ${library.gist}`.toLowerCase(),
}));

/** Returns the matches, by popularity: an exact name, then active libraries, then the rest. */
function search(query) {
  const words = query.split(/\s+/);
  const score = ({ library, names }) =>
    library.weight +
    4 * names.includes(query) +
    2 * !library.dead +
    0.2 * names.some((name) => name.includes(query));
  return searchable
    .filter(({ text }) => words.every((word) => text.includes(word)))
    .map((each) => [score(each), each.library])
    .sort(([a], [b]) => b - a)
    .map(([, library]) => library);
}

/** Runs the search under the current filters, sets `state.matches`, and lists the first results. */
function updateSearch() {
  const query = searchBox.value.trim().toLowerCase();
  state.matches = null;
  find("#results").hidden = !query;
  find("#results .rows").replaceChildren();
  if (!query) return;
  const found = search(query);
  state.matches = found.filter(passesFilters);
  const count = state.matches.length;
  find("#results h2").textContent = count ? pluralise(count, "match", "matches") : "Nothing found";
  const filteredOut = pluralise(found.length - count, "more match", "more matches");
  find("#unfilter").hidden = found.length === count;
  find("#unfilter").textContent = `Clear the filters for ${filteredOut}`;
  appendResults(FIRST_RESULTS);
}

/** Lists the next `count` matches, and returns their buttons. */
function appendResults(count) {
  const rows = find("#results .rows");
  const next = state.matches.slice(rows.childElementCount, rows.childElementCount + count);
  const buttons = next.map((each) => libraryButton(each, statusText(each) || each.gist));
  rows.append(...buttons);
  const remaining = state.matches.length - rows.childElementCount;
  find("#more").hidden = remaining === 0;
  find("#more").textContent = `Show ${Math.min(remaining, MORE_RESULTS)} more`;
  return buttons;
}

function setUpSearch() {
  searchBox.placeholder = `Search ${pluralise(libraries.length, "library", "libraries")}`;
  searchBox.oninput = () => {
    applyFilters();
    find("#lists").scrollTop = 0;
  };
  searchBox.onkeydown = ({ key }) => {
    if (key === "Enter" && state.matches?.length) goTo(state.matches[0]);
  };
  find("#more").onclick = () => appendResults(MORE_RESULTS)[0].focus();
  find("#unfilter").onclick = () => {
    state.categories.clear();
    state.showDead = true;
    searchBox.focus();
    searchBox.oninput();
  };
}

function clearSearch() {
  searchBox.value = "";
  searchBox.oninput();
}
