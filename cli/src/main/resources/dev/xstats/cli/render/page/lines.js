// The source lines that caused the events of a trace.

function linesSection({ lines: tables }) {
  const rows = tables.flatMap((table) =>
    table.lines.map((line) => ({ ...line, table, unit: table.unit })),
  );
  const filter = { text: "" };
  const place = (row) => (row.line > 0 ? `${row.file}:${row.line}` : "(no source line)");
  const columns = [
    textColumn("Source line", place),
    textColumn(
      "Row",
      (row) => row.table.title,
      (row) => [row.table.title, " ", el("span.muted", {}, row.type)],
    ),
    numberColumn("Events", (row) => row.calls, whole, true),
    amountColumn("Total", (row) => row.total),
    numberColumn(
      "Share of row",
      (row) => (row.table.total > 0 ? row.total / row.table.total : null),
      percent,
      true,
    ),
    amountColumn("Mean", (row) => row.mean),
    amountColumn("Max", (row) => row.max),
  ];
  const view = el("div");
  const choose = (chosen) => {
    const table = tables[chosen - 1];
    const shown = rows.filter((row) => !table || row.table === table);
    view.replaceChildren(
      sortableTable(shown, columns, { sortBy: table ? "Total" : "Events", filter }),
    );
  };
  choose(0);
  const titles = [
    "Every row",
    ...tables.map(
      (table) =>
        table.title + (table.unit ? ` (${table.unit === "ns" ? "time" : table.unit})` : ""),
    ),
  ];
  const hint = "The events of the trace, summed by the line that caused them.";
  return (
    rows.length > 0 && section("lines", "Source lines", hint, chooser("Row", titles, choose), view)
  );
}
