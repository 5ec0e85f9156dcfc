// The rows of the statistics tables, merged over ranks.

/** Whether a row is a task profiler's, whose table has a name that no class can have. */
function isOfTasks(row) {
  return row.table.startsWith("tasks:");
}

function rowTitle(row) {
  return `${shortName(row.table)}.${row.name}` + (row.instance == null ? "" : ` @${row.instance}`);
}

function rowsTable(rows) {
  const inUnit = (value, row) => amount(value, row.unit);
  const total = (row) => row.time ?? row.sum ?? row.current;
  const remark = (row) => (row.coverage === "full" ? row.description : row.coverage);
  const rate = (value, row) => `${row.rate} ${percent(value)}`;
  return sortableTable(
    rows,
    [
      textColumn(
        "Table",
        (row) => row.table,
        (row) => el("span.muted", { title: row.table }, shortName(row.table)),
      ),
      textColumn("Instance", (row) => row.instance),
      textColumn(
        "Row",
        (row) => `${row.name} ${remark(row)}`,
        (row) => [row.name, " ", el("span.muted", {}, remark(row))],
      ),
      numberColumn("Count", (row) => row.count),
      numberColumn("Total", total, (value, row) => (row.estimate ? "~" : "") + inUnit(value, row)),
      numberColumn(
        "Rate",
        (row) => (row.rate && row.count > 0 ? total(row) / row.count : null),
        rate,
      ),
      numberColumn("Min", (row) => row.min, inUnit),
      numberColumn("Mean", (row) => row.mean, inUnit),
      ...["p50", "p99", "p99.9"].map((key) => numberColumn(key, (row) => row[key], inUnit)),
      numberColumn("Max", (row) => row.max ?? row.peak, inUnit),
      numberColumn(
        "Imbalance",
        (row) => row.imbalance,
        (value) => "+" + percent(value / 100),
      ),
      numberColumn("Top rank", (row) => row.highestRank, String),
    ],
    { pageSize: 25 },
  );
}

function rowsSection({ job }) {
  const rows = job?.rows.filter((row) => !isOfTasks(row)) ?? [];
  const hint =
    "All ranks together. A gauge's total is its level, and its max its peak; ~ marks an estimate from samples.";
  return rows.length > 0 && section("rows", "Rows", hint, rowsTable(rows));
}
