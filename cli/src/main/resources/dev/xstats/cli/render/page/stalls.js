// The spans of a timeline: those that took unusually long, and the totals of each name.

const NEIGHBOURS = 2;

/** What to add to a hint where only slow spans were recorded. */
function keptOnly({ threshold }) {
  return threshold > 0
    ? ` Only spans of at least ${duration(threshold)} were kept, and every figure here is of those alone.`
    : "";
}

/** A thread's calls between two times or, where it has none, its timer that covers most of them. */
function doingThen(lane, { start, end }) {
  const busy = busyShare(lane, start, end);
  if (busy >= 0.05) {
    return { lane, share: busy, cell: () => pathCell(activity(lane, start, end)) };
  }
  const overlap = (timer) => Math.min(end, timer.end) - Math.max(start, timer.start);
  const timers = d3.rollups(
    lane.timers.filter((timer) => overlap(timer) > 0),
    (all) => d3.sum(all, overlap),
    (timer) => timer.name,
  );
  const [name, nanos] = d3.greatest(timers, ([, sum]) => sum) ?? [null, 0];
  const share = Math.min(1, nanos / (end - start));
  return { lane, share, cell: () => [spanCell(name), el("span.muted", {}, " " + percent(share))] };
}

/** The busiest other threads, those of the stalled thread's rank first. */
function meanwhile(stall, lanes) {
  const others = lanes
    .filter((lane) => lane !== stall.lane)
    .map((lane) => doingThen(lane, stall))
    .filter(({ share }) => share >= 0.05);
  return d3
    .sort(
      others,
      ({ lane }) => lane.rank !== stall.lane?.rank,
      ({ share }) => -share,
    )
    .slice(0, NEIGHBOURS);
}

function zoomButton(label, span, reveal) {
  return Object.assign(
    button(label, () => reveal(span), ".plain.link"),
    { title: "Show it in the chart of threads" },
  );
}

function causeCell({ cause, evidence, stack }) {
  return [
    cause,
    ...evidence.map((line) => el("div.muted", {}, line)),
    stack.length > 0 &&
      el("details", {}, el("summary", {}, "Stack"), el("pre", {}, stack.join("\n"))),
  ];
}

function stallsTable(timeline, reveal) {
  const rows = timeline.stalls.map((stall) => ({
    ...stall,
    stall,
    others: meanwhile(stall, timeline.lanes),
  }));
  const threadOf = (row) => row.lane?.title ?? row.thread;
  const neighbour = (other) => el("div", {}, el("strong", {}, other.lane.title), " ", other.cell());
  const part = ({ name, nanos }) =>
    el("div", {}, spanCell(name), el("span.muted", {}, " " + duration(nanos)));
  const columns = [
    numberColumn(
      "Length",
      (row) => row.length,
      (length, row) => [
        row.lane ? zoomButton(duration(length), row.stall, reveal) : duration(length),
        row.isOpen && el("div.muted", {}, "still open"),
      ],
    ),
    numberColumn(
      "At",
      (row) => row.start,
      (start) => moment(start, Math.max(1, Math.abs(start) / 1000)),
    ),
    textColumn(
      "Span",
      (row) => [row.name.text, threadOf(row), ...row.annotations].join(" "),
      (row) => [
        spanCell(row.name),
        el("div.muted", {}, threadOf(row)),
        ...row.annotations.map((line) => el("div", {}, line)),
      ],
    ),
    textColumn("Cause", (row) => row.cause, causeCell),
    textColumn(
      "Time inside",
      (row) => row.inside.map(({ name }) => name.text).join(" "),
      (row) => row.inside.slice(0, 3).map(part),
    ),
    textColumn(
      "Meanwhile",
      (row) => row.others.map((other) => other.lane.title).join(" "),
      (row) =>
        row.others.length > 0
          ? row.others.map(neighbour)
          : el("span.muted", {}, "not recorded: other threads were idle, or in no span"),
    ),
  ];
  return sortableTable(rows, columns, { sortBy: "Length", pageSize: 6 });
}

function stallsHint({ stalls, stallCount, threshold }) {
  const rule =
    threshold > 0 ? `at least ${duration(threshold)}` : "over five times the mean of its name";
  const shown =
    stalls.length < stallCount
      ? `The longest ${stalls.length} of ${whole(stallCount)}`
      : `All ${whole(stallCount)}`;
  return stallCount === 0
    ? `No span took ${rule}.`
    : `${shown}. A span is here if it took ${rule}. Click a length to see it in the chart.`;
}

function openCallsTable(job) {
  const columns = [
    textColumn(
      "Call",
      (call) => call.name,
      (call) => nameCell(call.name),
    ),
    textColumn("Thread", (call) => call.thread),
    numberColumn("Rank", (call) => (job.size > 1 ? call.rank : null), String),
    numberColumn("Open for", (call) => call.nanos, duration),
  ];
  return [
    ...heading("Open calls", "These had not ended when the report was written."),
    sortableTable(job.openCalls, columns),
  ];
}

function stallsSection({ timeline, job, overTime }, reveal) {
  const parts = [
    ...(timeline?.stalls.length > 0 ? [stallsTable(timeline, reveal)] : []),
    ...(job?.openCalls.length > 0 ? openCallsTable(job) : []),
    ...historyPlots(overTime),
  ];
  return (
    (timeline || parts.length > 0) &&
    section(
      "stalls",
      "Stalls",
      timeline ? stallsHint(timeline) : "Single slow calls need a timeline, and the run has none.",
      parts,
    )
  );
}

function spansSection(timeline, reveal) {
  const { spans } = timeline;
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
    numberColumn("Self, less waits", (total) => total.self, duration, true),
    numberColumn("Total", (total) => total.total, duration, true),
    numberColumn("Mean", (total) => (total.calls > 0 ? total.total / total.calls : null), duration),
    numberColumn("Longest", (total) => total.longest?.length ?? total.max, longest),
  ];
  const hint =
    `Every span of the timeline's ${duration(timeline.length)}, summed by name over all threads. Idle time is a span of its own here, where a profile counts it in the waiting call's Self.` +
    keptOnly(timeline);
  return (
    spans.length > 0 &&
    section(
      "spans",
      "Spans",
      hint,
      sortableTable(spans, columns, { sortBy: "Self, less waits", pageSize: 10 }),
    )
  );
}
