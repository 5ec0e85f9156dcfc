// What a thread was doing between two times, worked out from its slices.

function isWaiting(name) {
  return name.kind === "idle" || name.kind === "pause";
}

function spanCell(name) {
  return nameCell(name.text, isWaiting(name));
}

/** Replaces the numbers of names, paths and lanes with objects, and lengths with times. */
function resolveTimeline(timeline) {
  const { names, lanes } = timeline;
  const paths = [{ depth: 0, steps: [] }];
  for (let place = 1; place < timeline.pathParents.length; place++) {
    const parent = paths[timeline.pathParents[place]];
    const name = names[timeline.pathNames[place]];
    const path = { name, isWaiting: parent.isWaiting || isWaiting(name), depth: parent.depth + 1 };
    path.steps = [...parent.steps, path];
    paths.push(path);
  }
  const hasRanks = lanes.some((lane) => lane.rank !== 0);
  for (const lane of lanes) {
    lane.title = (hasRanks ? `rank ${lane.rank}: ` : "") + (lane.name || "thread " + lane.id);
    lane.edges = d3.cumsum([lane.start, ...lane.lengths]);
    lane.paths = lane.paths.map((place) => paths[place]);
    lane.depth = d3.max(lane.paths, (path) => path.depth) ?? 0;
    Object.assign(lane, { timers: [], stalls: [], marks: [], waits: [], critical: [] });
  }
  const resolve = (span) =>
    Object.assign(span, {
      lane: lanes[span.lane],
      name: names[span.name],
      end: span.start + span.length,
    });
  timeline.timers.forEach((span) => resolve(span).lane.timers.push(span));
  timeline.stalls.forEach((span) => resolve(span).lane?.stalls.push(span));
  timeline.stalls
    .flatMap((stall) => stall.inside)
    .forEach((part) => (part.name = names[part.name]));
  timeline.pauses.forEach((pause) => (pause.end = pause.start + pause.length));
  timeline.marks.forEach((mark) => lanes[mark.lane].marks.push(mark));
  for (const total of timeline.spans) {
    total.name = names[total.name];
    total.name.longest = total.open > 0 ? Infinity : total.max;
    total.longest &&= resolve(total.longest);
  }
  resolveMessages(timeline);
  timeline.hasRanks = hasRanks;
  // The names that fill most of the chart get the hues that differ most.
  d3.sort(timeline.spans, (total) => (isWaiting(total.name) ? 0 : -total.self)).forEach((total) =>
    hueOf(total.name.text),
  );
}

/** Calls back with the place of each slice between two times, and how much of it lies there. */
function eachSlice({ edges }, from, to, visit) {
  for (
    let place = Math.max(0, d3.bisectRight(edges, from) - 1);
    place < edges.length - 1 && edges[place] < to;
    place++
  ) {
    visit(place, Math.min(to, edges[place + 1]) - Math.max(from, edges[place]));
  }
}

function busyShare(lane, from, to) {
  let busy = 0;
  eachSlice(lane, from, to, (place, length) => (busy += length * lane.busy[place]));
  return busy / 100 / (to - from);
}

/**
 * The dominant path is the outermost span with most time, and inside it each span that has over half
 * of the time in any. `shares` has the part of the window that each path, with those inside it, took.
 */
function activity(lane, from, to) {
  const own = new Map();
  eachSlice(lane, from, to, (place, length) => {
    const path = lane.paths[place];
    const part = path.isWaiting ? 100 - lane.busy[place] : Math.max(lane.busy[place], 0.5);
    own.set(path, (own.get(path) ?? 0) + (length * part) / 100 / (to - from));
  });
  const shares = new Map();
  let inSpans = 0;
  for (const [path, share] of own) {
    inSpans += path.depth > 0 ? share : 0;
    path.steps.forEach((step) => shares.set(step, (shares.get(step) ?? 0) + share));
  }
  const rank = (path) =>
    shares.get(path) > inSpans / 2 ? path.depth : path.depth === 1 ? shares.get(path) : -1;
  return {
    busy: busyShare(lane, from, to),
    steps: d3.greatest(shares.keys(), rank)?.steps ?? [],
    shares,
  };
}

/** The spans of a dominant path in one line. A long one keeps its two ends. */
function pathCell({ steps, shares }) {
  if (steps.length === 0) {
    return el("span.muted", {}, "in no span");
  }
  const cells = steps.map((step) => spanCell(step.name));
  const kept = cells.length > 4 ? [cells[0], "…", ...cells.slice(-3)] : cells;
  const title = steps.map((step) => step.name.text).join("\n");
  return el(
    "span",
    { title },
    kept.flatMap((cell, place) => (place ? [" › ", cell] : [cell])),
    el("span.muted", {}, " " + percent(shares.get(steps.at(-1)))),
  );
}
