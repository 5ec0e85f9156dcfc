// The spans of a timeline: those that took unusually long, and the totals of each name.

const NEIGHBOURS = 2;
const OTHERS_LIKE_IT = 3;

/** The busiest other threads of the stalled thread's rank; of any rank, if it has no others. */
function meanwhile(stall, lanes) {
  const others = lanes.filter((lane) => lane !== stall.lane && lane.depth > 0);
  const near = others.filter((lane) => lane.rank === stall.lane.rank);
  const busy = (near.length > 0 ? near : others).map((lane) => ({
    lane,
    share: busyShare(lane, stall.start, stall.end),
  }));
  return d3
    .sort(
      busy.filter(({ share }) => share >= 0.05),
      ({ share }) => -share,
    )
    .slice(0, NEIGHBOURS)
    .map(({ lane }) => ({ lane, ...activity(lane, stall.start, stall.end) }));
}

/** Groups the stalls of one name whose threads were in the same span, and keeps their order. */
function alikeStalls(stalls) {
  const all = stalls.map((stall) => ({ stall, own: activity(stall.lane, stall.start, stall.end) }));
  return d3
    .flatGroup(
      all,
      ({ stall }) => stall.name,
      ({ own }) => own.steps.at(-1),
    )
    .map((group) => group.at(-1));
}

function zoomButton(label, span, reveal) {
  return Object.assign(
    button(label, () => reveal(span), ".plain.link"),
    { title: "Show it in the chart of threads" },
  );
}

function stallsSection({ stalls, lanes }, reveal) {
  const rows = alikeStalls(stalls).map(([worst, ...rest]) => ({
    ...worst,
    rest,
    others: meanwhile(worst.stall, lanes),
  }));
  const zoomCell = ({ stall }) => zoomButton(duration(stall.length), stall, reveal);
  const words = ({ steps }) => steps.map((step) => step.name.text).join(" ");
  const neighbour = (other) =>
    el("div", {}, el("strong", {}, other.lane.title), " ", pathCell(other));
  const columns = [
    numberColumn(
      "Length",
      (row) => row.stall.length,
      (_, row) => zoomCell(row),
    ),
    numberColumn(
      "At",
      (row) => row.stall.start,
      (start) => moment(start, Math.max(1, start / 1000)),
    ),
    textColumn(
      "Span",
      (row) => `${row.stall.name.text} ${row.stall.lane.title}`,
      (row) => [spanCell(row.stall.name), el("div.muted", {}, row.stall.lane.title)],
    ),
    textColumn(
      "Its thread was in",
      (row) => words(row.own),
      (row) => pathCell(row.own),
    ),
    textColumn(
      "Meanwhile",
      (row) => row.others.map((other) => `${other.lane.title} ${words(other)}`).join(" "),
      (row) =>
        row.others.length > 0
          ? row.others.map(neighbour)
          : el("span.muted", {}, "no other thread was busy"),
    ),
    numberColumn(
      "Others like it",
      (row) => row.rest[0]?.stall.length,
      (_, row) => row.rest.slice(0, OTHERS_LIKE_IT).map((other) => el("div", {}, zoomCell(other))),
    ),
  ];
  const hint =
    "The longest spans that took over five times the mean of their name. Click a length to see it in the chart.";
  return (
    rows.length > 0 &&
    section(
      "stalls",
      "Stalls",
      hint,
      sortableTable(rows, columns, { sortBy: "Length", pageSize: 6 }),
    )
  );
}

function spansSection({ spans }, reveal) {
  const longest = (length, total) =>
    total.longest ? zoomButton(duration(length), total.longest, reveal) : duration(length);
  const columns = [
    textColumn(
      "Span",
      (total) => total.name.text,
      (total) => spanCell(total.name),
    ),
    textColumn("Kind", (total) => total.name.kind),
    numberColumn("Calls", (total) => total.calls),
    numberColumn("Never ended", (total) => total.open || null),
    numberColumn("Self", (total) => total.self, duration, true),
    numberColumn("Total", (total) => total.total, duration, true),
    numberColumn("Mean", (total) => (total.calls > 0 ? total.total / total.calls : null), duration),
    numberColumn("Longest", (total) => total.longest?.length ?? total.max, longest),
  ];
  const hint = "Every span of the timeline, summed by name. Self leaves out the spans inside.";
  return (
    spans.length > 0 &&
    section("spans", "Spans", hint, sortableTable(spans, columns, { sortBy: "Self", pageSize: 10 }))
  );
}
