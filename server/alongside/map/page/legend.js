// The lists beside the map: the project's libraries, its suggestions, and the categories.

function listUsed(heading, names) {
  if (names.length === 0) return;
  find("#used").append(
    element("h2", {}, element("i", { className: "key used" }), element("span", {}, heading)),
    element("div", { className: "chips" }, ...names.map((name) => entry(byName.get(name)))),
  );
}

function showProject() {
  find("#used").hidden = used.length === 0;
  listUsed(data.subject ? `In ${data.subject}` : "In use", data.used);
  listUsed("Elsewhere in the project", data.elsewhere);
  find("#suggested").hidden = suggested.length === 0;
  find("#suggested .rows").append(
    ...suggested.map((each) => entry(each, each.gist || each.reason)),
  );
}

/** Calls `changed` when the reader has chosen other categories. */
function showLegend(changed) {
  const present = new Set(libraries.map((library) => library.category));
  const all = [...data.categories.toSorted(), ["", "libraries whose category is not known"]];
  const showAll = find("#legend h2 button");
  const buttons = all
    .filter(([category]) => present.has(category))
    .map(([category, title]) => {
      const onclick = () => {
        if (!choice.categories.delete(category)) choice.categories.add(category);
        update();
      };
      const properties = { value: category, title, onclick, ariaPressed: "false" };
      return element("button", properties, swatch({ category }), category || "other");
    });

  function update() {
    for (const button of buttons) button.ariaPressed = String(choice.categories.has(button.value));
    showAll.hidden = choice.categories.size === 0;
    changed();
  }

  find("#legend .categories").append(...buttons);
  showAll.onclick = () => {
    choice.categories.clear();
    buttons[0].focus();
    update();
  };
  find("#legend input").onchange = ({ target }) => {
    choice.dead = target.checked;
    update();
  };
}
