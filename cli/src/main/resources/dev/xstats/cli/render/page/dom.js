// Builds elements. Text from a run only ever becomes a text node or a property, never markup.

/** Takes a tag with classes, as in "td.number", then properties and children. */
function el(selector, properties = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = Object.assign(document.createElement(tag), properties);
  node.classList.add(...classes);
  node.append(...children.flat().filter((child) => child != null && child !== false));
  return node;
}

function section(id, title, hint, ...children) {
  return el("section", { id }, el("h2", {}, title), hint && el("p.hint", {}, hint), ...children);
}

function heading(title, hint) {
  return [el("h3", {}, title), el("p.hint", {}, hint)];
}

function button(label, onclick, classes = "") {
  return el("button" + classes, { type: "button", onclick }, label);
}

function chooser(name, labels, onChoose) {
  const onchange = (event) => onChoose(event.target.selectedIndex);
  const options = labels.map((label) => el("option", {}, label));
  return el("select", { ariaLabel: name, onchange, hidden: labels.length < 2 }, options);
}

/** Calls back with a test for texts, which ignores letter case. */
function searchBox(placeholder, onSearch) {
  const oninput = (event) => {
    const wanted = event.target.value.trim().toLowerCase();
    onSearch((text) => text.toLowerCase().includes(wanted), wanted);
  };
  return el("input", { type: "search", placeholder, ariaLabel: placeholder, oninput });
}

/** Fills a container a page at a time, so that a long list costs nothing until it is asked for. */
function pager(container, pageSize, toNode) {
  let items = [];
  const addPage = () => {
    const shown = container.children.length;
    container.append(...items.slice(shown, shown + Math.max(pageSize, shown)).map(toNode));
    next.hidden = container.children.length === items.length;
    next.textContent = `Show more (${whole(items.length - container.children.length)} left)`;
  };
  const next = button("", addPage, ".more");
  const nothing = el("p.muted", { role: "status" });
  const more = el("div", {}, next, nothing);
  const show = (newItems) => {
    items = newItems;
    nothing.textContent = items.length > 0 ? "" : "Nothing matches.";
    nothing.hidden = items.length > 0;
    container.replaceChildren();
    addPage();
  };
  return { more, show };
}

/** A grid of figures, with a search box if there are many. */
function cards(items, nameOf, toFigure) {
  const pageSize = 6;
  const grid = el("div.cards");
  const pages = pager(grid, pageSize, toFigure);
  pages.show(items);
  const search = (matches) => pages.show(items.filter((item) => matches(nameOf(item))));
  return [
    items.length > pageSize && el("div.controls", {}, searchBox("Filter", search)),
    grid,
    pages.more,
  ];
}
