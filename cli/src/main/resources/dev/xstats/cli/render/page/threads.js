// The chart of threads, and the table of what they did in its window.

const LANES_ON_A_PAGE = 16;
const OPEN_ROWS = 40;

const LANE_ORDERS = new Map([
  ["In order", () => 0],
  ["Busiest first", (lane) => -lane.busyNanos],
  ["Least busy first", (lane) => lane.busyNanos],
]);

function windowTable(lanes, [from, to]) {
  const rows = lanes
    .map((lane) => ({ lane, ...activity(lane, from, to) }))
    .filter((row) => row.steps.length > 0);
  const columns = [
    textColumn("Thread", (row) => row.lane.title),
    numberColumn("Busy", (row) => row.busy, percent, true),
    textColumn("Dominant in this window", (row) => row.steps.at(-1).name.text, pathCell),
  ];
  return sortableTable(rows, columns, { sortBy: "Busy", pageSize: 6, isSearchable: false });
}

/** Shows the stacks of the busiest threads, as far as there is room. */
function openBusiest(lanes) {
  let rows = 0;
  for (const lane of d3.sort(lanes, (each) => -each.busyNanos)) {
    lane.isOpen = rows === 0 || rows + lane.depth <= OPEN_ROWS;
    rows += lane.depth;
  }
}

function threadsSection(run) {
  const { timeline } = run;
  if (!timeline) {
    return stallsSection(run);
  }
  resolveTimeline(timeline);
  const lanes = timeline.lanes.filter(
    (lane) => lane.depth + lane.timers.length + lane.marks.length > 0,
  );
  const isCrowded = lanes.length > LANES_ON_A_PAGE;
  if (!isCrowded) {
    openBusiest(lanes);
  }
  const area = el("div.zoomable", { tabIndex: 0 });
  const list = el("div");
  const range = el("span.muted", { id: "window" });
  const summary = el("div", { id: "in-window" });
  let matching = lanes;
  let order = LANE_ORDERS.get("In order");

  const view = timeWindow(timeline, area, () => {
    const [from, to] = view.x.domain();
    range.textContent = `${view.moment(from)} to ${view.moment(to)} (${duration(to - from)})`;
    area.querySelectorAll(".lane").forEach((row) => row.draw?.());
    summary.replaceChildren(windowTable(matching, [from, to]));
  });
  const pages = pager(list, LANES_ON_A_PAGE, (lane) => threadLane(lane, view));
  const redraw = () => view.panBy(0);
  const relist = () => {
    pages.show(d3.sort(matching, (one, other) => order(one) - order(other)));
    redraw();
  };
  pages.more.addEventListener("click", redraw);
  pages.show(lanes);
  area.append(
    ...(timeline.pauses.length > 0 ? [pauseLane(timeline.pauses, view)] : []),
    ...(isCrowded ? [heatLane(lanes, view)] : []),
    list,
    pages.more,
    ...timeline.tracks.map((track) => counterLane(track, view)),
  );

  const search = searchBox("Filter threads", (matches) => {
    matching = lanes.filter((lane) => matches(lane.title));
    relist();
  });
  const orders = chooser("Order", [...LANE_ORDERS.keys()], (chosen) => {
    order = [...LANE_ORDERS.values()][chosen];
    relist();
  });
  const controls = el(
    "div.controls",
    {},
    button("Zoom in", () => view.zoomBy(2)),
    button("Zoom out", () => view.zoomBy(0.5)),
    button("Whole run", view.reset),
    isCrowded && [search, orders],
    range,
  );

  /** In a crowd, the span's thread comes first and then those of its rank. */
  const reveal = (span) => {
    span.lane.isOpen = true;
    if (isCrowded) {
      search.value = "";
      matching = lanes;
      order = (lane) => (lane === span.lane ? 0 : lane.rank === span.lane.rank ? 1 : 2);
      orders.selectedIndex = -1;
    }
    relist();
    view.zoomAround(span);
    controls.scrollIntoView();
  };
  const resolution =
    timeline.resolution > 1
      ? ` What is shorter than ${duration(timeline.resolution)} is merged into the span that dominates it.`
      : "";
  const hint =
    "A lane shows how busy a thread was and, below, its dominant spans; red marks a stall. " +
    "Select a part of the whole run, click a span, or hold Ctrl and scroll to zoom. Drag to move." +
    resolution +
    keptOnly(timeline);
  return [
    section("threads", "Threads", hint, controls, view.rows, area, summary),
    stallsSection(run, reveal),
    spansSection(timeline, reveal),
  ];
}
