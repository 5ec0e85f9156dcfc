// What changed since an earlier run: rows, percentiles and the flame graph.

const COMPARED = new Map([
  ["count", (row) => row.count],
  ["total", totalOf],
  ["p50", (row) => row.p50],
  ["p99", (row) => row.p99],
  ["max", (row) => row.max ?? row.peak],
]);

function signed(share) {
  return (share < 0 ? "−" : "+") + percent(Math.abs(share));
}

/** Pairs the rows of two runs. Either of a pair may be missing. */
function pairRows(old, now) {
  const key = (row) => JSON.stringify([row.table, row.instance, row.name]);
  const pairs = new Map(now.map((row) => [key(row), { now: row }]));
  old.forEach((row) => pairs.set(key(row), { ...pairs.get(key(row)), old: row }));
  return [...pairs.values()];
}

function changesTable(pairs) {
  const changes = pairs
    .flatMap(({ old, now }) =>
      [...COMPARED].map(([figure, read]) => ({
        title: rowTitle(now ?? old),
        figure,
        unit: figure === "count" ? "" : (now ?? old).unit,
        before: old && read(old),
        after: now && read(now),
      })),
    )
    .filter(({ before, after }) => before !== after);
  const side = (title, read) => ({
    ...amountColumn(title, read),
    show: (change) =>
      read(change) == null ? el("span.muted", {}, "absent") : amount(read(change), change.unit),
  });
  const columns = [
    textColumn("Row", (change) => change.title),
    textColumn("Figure", (change) => change.figure),
    side("Old", (change) => change.before),
    side("New", (change) => change.after),
    numberColumn(
      "Change",
      ({ before, after }) =>
        Number(before) && after != null ? (after - before) / Math.abs(before) : null,
      signed,
    ),
  ];
  return changes.length > 0
    ? sortableTable(changes, columns, { sortBy: "Change", pageSize: 10 })
    : el("p", {}, "No figure of a row changed.");
}

/** Gives each frame the total of the same path in the old run, and adds the paths that have gone. */
function differentialFlame(old, now) {
  const withPaths = (tree) => {
    const callers = [""];
    return tree.map((frame) => {
      callers[frame.depth + 1] = `${callers[frame.depth]}\n${frame.name}`;
      return { ...frame, path: callers[frame.depth + 1] };
    });
  };
  const before = d3.rollup(
    withPaths(old.tree),
    (frames) => d3.sum(frames, (frame) => frame.total),
    (frame) => frame.path,
  );
  const tree = withPaths(now.tree).map((frame) => ({
    ...frame,
    before: before.get(frame.path) ?? 0,
  }));
  const kept = new Set(tree.map((frame) => frame.path));
  const gone = withPaths(old.tree).filter((frame) => !kept.has(frame.path));
  const change = (frame) => (frame.total - frame.before) / Math.max(frame.total, frame.before, 1);
  const colour = (frame) =>
    `lch(${theme.lightness} ${60 * Math.abs(change(frame))} ${change(frame) > 0 ? 30 : 260})`;
  const describe = (frame) =>
    frame.before > 0
      ? `${amount(frame.before, now.unit)} in the old run: ${signed(frame.total / frame.before - 1)}`
      : "Not in the old run";
  const columns = [
    textColumn(
      "Path of the old run only",
      (frame) => frame.path,
      (frame) => frame.path.trim().split("\n").map(shortName).join(" › "),
    ),
    numberColumn(
      "Total",
      (frame) => frame.total,
      (total) => amount(total, old.unit),
    ),
  ];
  return [
    ...heading(
      "Flame graph",
      "The widths are the new run's. Red took more than in the old run, and blue less.",
    ),
    ...flameGraph(
      { tree, unit: now.unit },
      { key: "change", section: "comparison", colour, describe },
    ),
    gone.length > 0 && sortableTable(gone, columns, { sortBy: "Total", pageSize: 5 }),
  ];
}

function comparisonSection({ old, job, profiles }) {
  if (!old) {
    return null;
  }
  const pairs = pairRows(old.job?.rows ?? [], job?.rows ?? []);
  const curves = pairs
    .filter((pair) => pair.old?.curve && pair.now?.curve)
    .map((pair) => ({ ...pair.now, title: rowTitle(pair.now), old: pair.old }));
  const [before, after] = [old.profiles, profiles].map((all) =>
    all.find((profile) => profile.metric === "TIME"),
  );
  const lacks = (what) => el("p.muted", {}, `To compare ${what}, both runs need one.`);
  return section(
    "comparison",
    "Comparison",
    `This run against ${old.source}.`,
    old.job && job
      ? [
          ...heading(
            "Changed rows",
            `The old run counted for ${duration(Number(old.job.periodNanos))}, and the new one for ${duration(Number(job.periodNanos))}.`,
          ),
          changesTable(pairs),
        ]
      : lacks("rows in a JSON report"),
    curves.length > 0 && [
      ...heading("Percentiles", "The dashed curve is the old run's."),
      ...cards(curves, (plot) => plot.title, percentileFigure),
    ],
    before && after ? differentialFlame(before, after) : lacks("a profile of time"),
  );
}
