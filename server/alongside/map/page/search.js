// Finds libraries by their names, and by the words that describe them.

const MOST_RESULTS = 30;
const searchBox = find("#search");
const searchable = libraries.map((library) => ({
  library,
  names: [library.name.toLowerCase(), library.package.toLowerCase()],
  text: ` ${library.name} ${library.package} ${library.category} ${library.gist}`.toLowerCase(),
}));

/** The very name comes first, then the living, each by use and by whether its name matches. */
function matching(query) {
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

/** Calls `changed` when there are other matches. */
function showSearch(changed) {
  const rows = find("#results .rows");
  searchBox.placeholder = `Search ${counted(libraries.length, "library", "libraries")}`;
  searchBox.oninput = () => {
    const query = searchBox.value.trim().toLowerCase();
    const found = query ? matching(query) : [];
    choice.matches = query ? new Set(found) : null;
    find("#results").hidden = !query;
    find("#results h2").textContent = found.length
      ? counted(found.length, "match", "matches")
      : "Nothing found";
    const listed = found.slice(0, MOST_RESULTS);
    rows.replaceChildren(...listed.map((each) => entry(each, deathOf(each) || each.gist)));
    find("#lists").scrollTop = 0;
    changed();
  };
  find("aside").onkeydown = (event) => {
    if (event.key === "Enter" && event.target === searchBox) rows.firstChild?.click();
    const stops = [searchBox, ...find("aside").querySelectorAll(":not([hidden]) > div > button")];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step || !stops.includes(event.target)) return;
    event.preventDefault();
    stops[stops.indexOf(event.target) + step]?.focus();
  };
}

function clearSearch() {
  searchBox.value = "";
  searchBox.oninput();
}
