// The page's data, and what the reader has chosen to see of it.

const data = JSON.parse(document.getElementById("data").textContent);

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

/** With no `categories` all are shown, and with no search `matches` is null. */
const choice = { categories: new Set(), dead: true, matches: null, selected: null };

function isInCategories({ category }) {
  return choice.categories.size === 0 || choice.categories.has(category);
}

function isLit(library) {
  if (choice.matches) return choice.matches.has(library);
  return isInCategories(library) && (choice.dead || !library.dead);
}

/** Strings among the `children` become text, never markup. Empty ones are left out. */
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

function find(selector) {
  return document.querySelector(selector);
}

function counted(count, one, many) {
  return `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
}
