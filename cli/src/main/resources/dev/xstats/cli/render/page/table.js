// A table that sorts by any column.

function textColumn(title, value, show = value) {
  return { title, value, show };
}

/** `format` takes the value and its row. With `hasBar`, a cell is shaded by its share of the largest. */
function numberColumn(title, value, format = whole, hasBar = false) {
  const show = (row) => (value(row) == null ? "" : format(value(row), row));
  return { title, value, show, hasBar, isNumber: true };
}

/** A column whose rows each have their own `unit`. Sorting keeps those of one unit together. */
function amountColumn(title, value, format = (number, row) => amount(number, row.unit)) {
  return { ...numberColumn(title, value, format), hasUnits: true };
}

/** Sorts rows by a column. Those with no value come last, in either direction. */
function sortedBy(rows, column, isDescending) {
  const known = rows.filter((row) => column.value(row) != null);
  const order = column.isNumber
    ? (one, other) => one - other
    : new Intl.Collator("en", { numeric: true }).compare;
  const group = (row) => (column.hasUnits && row.unit !== "ns" ? " " + row.unit : "");
  known.sort(
    (one, other) =>
      d3.ascending(group(one), group(other)) ||
      (isDescending ? -1 : 1) * order(column.value(one), column.value(other)),
  );
  return known.concat(rows.filter((row) => column.value(row) == null));
}

/**
 * Columns that no row has a value for are left out. `sortBy` is the title of a column of numbers.
 * Tables that replace one another keep their search in a shared `filter`.
 */
function sortableTable(
  rows,
  allColumns,
  { sortBy, pageSize = 15, isSearchable = rows.length > pageSize, filter = { text: "" } } = {},
) {
  const columns = allColumns.filter((column) => rows.some((row) => column.value(row) != null));
  const largest = columns.map(
    (column) => column.hasBar && d3.max(rows, (row) => Number(column.value(row))),
  );
  const cell = (row, column, place) => {
    const node = el(column.isNumber ? "td.number" : "td", {}, column.show(row));
    node.dataset.title = column.title;
    if (largest[place] > 0) {
      node.classList.add("bar");
      node.style.setProperty("--share", (100 * column.value(row)) / largest[place] + "%");
    }
    return node;
  };
  const body = el("tbody");
  const pages = pager(body, pageSize, (row) =>
    el(
      "tr",
      {},
      columns.map((column, place) => cell(row, column, place)),
    ),
  );
  let sorter = columns.find((column) => column.title === sortBy);
  let isDescending = true;
  let matching = rows;

  const update = () => {
    const direction = isDescending ? "descending" : "ascending";
    heads.forEach((head, place) => (head.ariaSort = columns[place] === sorter ? direction : null));
    pages.show(sorter ? sortedBy(matching, sorter, isDescending) : matching);
  };
  const heads = columns.map((column) => {
    const sort = () => {
      isDescending = column === sorter ? !isDescending : Boolean(column.isNumber);
      sorter = column;
      update();
    };
    return el(
      column.isNumber ? "th.number" : "th",
      { scope: "col" },
      button(column.title, sort, ".plain"),
    );
  });
  const search = (matches, text) => {
    filter.text = text;
    matching = rows.filter(
      (row) =>
        text === "" ||
        columns.some((column) => !column.isNumber && matches(column.value(row) ?? "")),
    );
    update();
  };
  const box = Object.assign(searchBox("Filter", search), { value: filter.text });
  box.dispatchEvent(new Event("input"));
  return el(
    "div",
    {},
    (isSearchable || filter.text !== "") && el("div.controls", {}, box),
    el("div.scroller", {}, el("table", {}, el("thead", {}, el("tr", {}, heads)), body)),
    pages.more,
  );
}

/** A name in short, with the whole of it on hover and on focus. */
function nameCell(name, isWaiting) {
  return el(
    "span.name",
    { title: name, ...(shortName(name) !== name && { tabIndex: 0 }) },
    swatch(name, isWaiting),
    shortName(name),
  );
}
