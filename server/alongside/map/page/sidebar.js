// The lists beside the map: the project's libraries, its suggestions, and the categories.

function listUsed(heading, names) {
  if (names.length === 0) return;
  find("#used").append(
    element("h2", {}, element("i", { className: "key used" }), element("span", {}, heading)),
    element("div", { className: "chips" }, ...names.map((name) => libraryButton(byName.get(name)))),
  );
}

function setUpProject() {
  find("#used").hidden = used.length === 0;
  listUsed(data.subject ? `In ${data.subject}` : "In use", data.used);
  listUsed("Elsewhere in the project", data.elsewhere);
  find("#suggested").hidden = suggested.length === 0;
  find("#suggested .rows").append(
    ...suggested.map((each) => libraryButton(each, each.gist || each.reason)),
  );
}

function setUpLegend() {
  const present = new Set(libraries.map((library) => library.category));
  const all = [...data.categories.toSorted(), ["", "libraries whose category is not known"]];
  const buttons = all
    .filter(([category]) => present.has(category))
    .map(([category, title]) => {
      const onclick = () => {
        if (!state.categories.delete(category)) state.categories.add(category);
        applyFilters();
      };
      const properties = { value: category, title, onclick, ariaPressed: "false" };
      return element("button", properties, swatch({ category }), category || "other");
    });
  find("#legend .categories").append(...buttons);
  find("#legend h2 button").onclick = () => {
    state.categories.clear();
    buttons[0].focus();
    applyFilters();
  };
  find("#legend input").onchange = ({ target }) => {
    state.showDead = target.checked;
    applyFilters();
  };
}

function updateLegend() {
  for (const button of find("#legend .categories").children) {
    button.ariaPressed = String(state.categories.has(button.value));
  }
  find("#legend h2 button").hidden = state.categories.size === 0;
  find("#legend input").checked = state.showDead;
}

/** Up and Down move the focus through the search box and the visible buttons. */
function onSidebarKey(event) {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step) return;
  const buttons = [...find("aside").querySelectorAll("div > button")];
  const stops = [searchBox, ...buttons.filter((button) => button.offsetParent)];
  if (!stops.includes(event.target)) return;
  event.preventDefault();
  stops[stops.indexOf(event.target) + step]?.focus();
}
