// The page's data, and the user's filters, search and selection.

const data = JSON.parse(find("#data").textContent);

/** The most used first. */
const libraries = data.libraries.map((row) => {
  const library = Object.fromEntries(data.fields.map((field, index) => [field, row[index]]));
  return Object.assign(library, { dead: library.status !== "active", role: "", reason: "" });
});
const byName = new Map(libraries.map((library) => [library.name, library]));
const used = [...data.used, ...data.elsewhere].map((name) =>
  Object.assign(byName.get(name), { role: "used" }),
);
const suggested = data.suggested.map(([name, reason]) =>
  Object.assign(byName.get(name), { role: "suggested", reason }),
);

const state = {
  /** The categories to show. Empty means all. */
  categories: new Set(),
  /** Whether to show retired and dormant libraries. */
  showDead: true,
  /** The search's results, or null if there is no search. */
  matches: null,
  /** The libraries that pass both the filters and the search. The others are dimmed. */
  highlighted: new Set(libraries),
  selected: null,
};

function isInCategories({ category }) {
  return state.categories.size === 0 || state.categories.has(category);
}

function passesFilters(library) {
  return isInCategories(library) && (state.showDead || !library.dead);
}
