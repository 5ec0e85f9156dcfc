// The rows of the statistics tables, merged over ranks.

/** Whether a row is a task profiler's, whose table has a name that no class can have. */
function isOfTasks(row) {
  return row.table.startsWith("tasks:");
}

function rowTitle(row) {
  return `${shortName(row.table)}.${row.name}` + (row.instance == null ? "" : ` @${row.instance}`);
}

function totalOf(row) {
  return row.time ?? row.sum ?? row.current;
}

function rowsTable(rows) {
  const inUnit = (value, row) => amount(value, row.unit);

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
      amountColumn(
        "Total",
        totalOf,
        (value, row) => (row.estimate ? "~" : "") + inUnit(value, row),
      ),
      numberColumn(
        "Share of events",
        (row) => (row.rate && row.count > 0 ? totalOf(row) / row.count : null),
        rate,
      ),
      amountColumn("Min", (row) => row.min),
      amountColumn("Mean", (row) => row.mean),
      ...["p50", "p99", "p99.9"].map((key) => amountColumn(key, (row) => row[key])),
      amountColumn("Max", (row) => row.max ?? row.peak),
      numberColumn(
        "Top rank over mean",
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
    job &&
    `All ranks together, over ${duration(Number(job.periodNanos))} since the start or the last reset. ` +
      "A gauge's total is its level, and its max its peak; ~ marks an estimate from samples.";
  return rows.length > 0 && section("rows", "Rows", hint, rowsTable(rows));
}
