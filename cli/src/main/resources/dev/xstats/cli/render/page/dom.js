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
    more.hidden = container.children.length === items.length;
    more.textContent = `Show more (${whole(items.length - container.children.length)} left)`;
  };
  const more = button("", addPage, ".more");
  const show = (newItems) => {
    items = newItems;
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

/** Gives a node a tooltip. `linesAt` takes a position in it, and gives a title and more lines. */
function withTip(node, linesAt) {
  const tip = document.getElementById("tip");
  node.addEventListener("pointerleave", () => (tip.hidden = true));
  node.addEventListener("pointermove", (event) => {
    const lines = linesAt(...d3.pointer(event, node));
    tip.hidden = !lines;
    if (lines) {
      tip.replaceChildren(
        el("strong", {}, lines[0]),
        ...lines.slice(1).map((line) => el("div", {}, line)),
      );
      const below = event.clientY + 16;
      const top =
        below + tip.offsetHeight < innerHeight ? below : event.clientY - tip.offsetHeight - 8;
      tip.style.left =
        Math.max(0, Math.min(event.clientX + 12, innerWidth - tip.offsetWidth - 20)) + "px";
      tip.style.top = Math.max(0, top) + "px";
    }
  });
  return node;
}
