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
    numberColumn("Busy in this window", (row) => row.busy, percent, true),
    textColumn("Dominant in this window", (row) => row.steps.at(-1).name.text, pathCell),
  ];
  return rows.length > 0
    ? sortableTable(rows, columns, {
        sortBy: "Busy in this window",
        pageSize: 6,
        isSearchable: false,
      })
    : "";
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
    (lane) => lane.depth + lane.timers.length + lane.marks.length > 0 || lane.hasMessages,
  );
  const isCrowded = lanes.length > LANES_ON_A_PAGE;
  if (!isCrowded) {
    openBusiest(lanes);
  }
  const area = el("div.zoomable", { tabIndex: 0 });
  const list = el("div");
  const range = el("span.muted", { id: "window" });
  const summary = el("div", { id: "in-window" });
  const status = el("p", { id: "selection", role: "status" });
  let matching = lanes;
  /** The selected stall or message, and its lanes, which come first whatever the filter says. */
  let picked = null;
  let pinned = [];
  let order = LANE_ORDERS.get("In order");

  const view = timeWindow(timeline, area, () => {
    const [from, to] = view.x.domain();
    range.textContent = `${view.moment(from)} to ${view.moment(to)} (${duration(to - from)})`;
    area.querySelectorAll(".lane").forEach((row) => row.draw?.());
    summary.replaceChildren(windowTable([...new Set([...pinned, ...matching])], [from, to]));
    arrows.draw(picked);
  });
  const arrows = arrowLayer(timeline, area, view);
  const pages = pager(list, LANES_ON_A_PAGE, (lane) => threadLane(lane, view, pickWait));
  const relist = () => {
    const isNear = (lane) => isCrowded && pinned.some((each) => each.rank === lane.rank);
    const others = d3.sort(
      matching,
      (one, other) => isNear(other) - isNear(one) || order(one) - order(other),
    );
    pages.show(isCrowded ? [...new Set([...pinned, ...others])] : others);
    view.refresh();
  };
  const select = (thing) => {
    picked = thing;
    pinned = [thing?.lane, thing?.from, thing?.to].filter(Boolean);
    pinned.forEach((lane) => (lane.isOpen = true));
    status.textContent = !thing
      ? ""
      : thing.to
        ? describeWait(thing)
        : `Selected: ${shortName(thing.name.text)}, ${duration(thing.length)} on ${thing.lane.title}.`;
    relist();
  };
  const selectable = [
    ...timeline.stalls,
    ...timeline.spans.map((total) => total.longest),
    ...timeline.messages.deliveries,
  ];
  follow("select", (place) => {
    const thing = selectable[Number(place)];
    if (picked || thing) {
      select(thing?.lane || thing?.to ? thing : null);
    }
  });
  const reveal = (thing, span = thing) => {
    select(thing);
    view.zoomAround(span);
    remember("threads", { select: selectable.indexOf(thing) });
    controls.scrollIntoView();
  };
  const pickWait = (message) => reveal(message, waitOf(message));
  pages.more.addEventListener("click", view.refresh);
  pages.show(lanes);
  pages.more.hidden = lanes.length === 0;
  area.append(
    ...(timeline.pauses.length > 0 ? [pauseLane(timeline.pauses, view)] : []),
    ...(isCrowded ? [heatLane(lanes, view)] : []),
    list,
    pages.more,
    ...timeline.tracks.map((track) => counterLane(track, view, timeline.hasRanks)),
    arrows.node,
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

  const resolution =
    timeline.resolution > 1
      ? ` What is shorter than ${duration(timeline.resolution)} is merged into the span that dominates it.`
      : "";
  const hint =
    "A lane shows how busy a thread was and, below, its dominant spans; red marks a stall" +
    (timeline.criticalPath ? ", and blue the critical path. " : ". ") +
    "Select a part of the whole run, click a span, or hold Ctrl and scroll to zoom. Drag to move." +
    resolution +
    keptOnly(timeline);
  return [
    section("threads", "Threads", hint, controls, status, view.rows, area, arrows.note, summary),
    messagesSection(timeline, pickWait),
    stallsSection(run, reveal),
    spansSection(timeline, reveal),
  ];
}
