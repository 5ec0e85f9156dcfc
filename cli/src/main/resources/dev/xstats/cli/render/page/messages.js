// Who waited for whom: arrows in the chart, the critical path, the longest waits and the matrix.

const MOST_ARROWS = 300;

function resolveMessages({ messages, criticalPath, lanes, names }) {
  messages.deliveries = messages.deliveries.map(([from, start, to, end, waited, bytes], place) => ({
    place,
    from: lanes[from],
    start,
    to: lanes[to],
    end,
    waited,
    bytes,
  }));
  for (const message of messages.deliveries) {
    message.from.hasMessages = message.to.hasMessages = true;
    if (message.waited > 0) {
      message.to.waits.push(message);
    }
  }
  criticalPath?.parts.forEach((part) => (part.name = names[part.name]));
  criticalPath?.stretches.forEach(([lane, start, end]) =>
    lanes[lane]?.critical.push({ start, end }),
  );
}

function waitOf(message) {
  return { start: Math.min(message.start, message.end - message.waited), end: message.end };
}

/** What the sender did while the receiver waited. */
function beforeSending(message) {
  return activity(message.from, Math.min(waitOf(message).start, message.start - 1), message.start);
}

function describeWait(message) {
  const before = beforeSending(message).steps.at(-1);
  return (
    `${message.to.title} waited ${duration(message.waited)} for ${plural(message.bytes, "byte")} from ${message.from.title}` +
    (before
      ? `, which was ${before.isWaiting ? "waiting itself" : "in " + shortName(before.name.text)}.`
      : ".")
  );
}

/** A layer over the lanes, with an arrow for each message once few enough are in the window. */
function arrowLayer({ messages }, area, view) {
  const svg = d3.create("svg").attr("class", "arrows");
  const note = el("p.hint", { id: "arrows-note" });
  const draw = (picked) => {
    const origin = area.getBoundingClientRect();
    const boxes = new Map(
      [...area.querySelectorAll(".lane")].map((row) => [
        row.lane,
        row.lastChild.getBoundingClientRect(),
      ]),
    );
    const inWindow = messages.deliveries.filter(
      (message) => view.shows(message) && boxes.has(message.from) && boxes.has(message.to),
    );
    const shown =
      inWindow.length <= MOST_ARROWS ? inWindow : inWindow.filter((each) => each === picked);
    const first = boxes.values().next().value ?? origin;
    const y = (lane) => boxes.get(lane).y - origin.y + USE_HEIGHT / 2;
    svg.style("left", first.x - origin.x + "px").style("width", view.width + "px");
    svg
      .selectAll("path")
      .data(shown)
      .join("path")
      .classed("picked", (message) => message === picked)
      .attr("d", ({ from, start, to, end }) => {
        const [x0, y0, x1, y1] = [view.x(start), y(from), view.x(end), y(to)];
        const angle = Math.atan2(y1 - y0, x1 - x0);
        const barb = (turn) =>
          `${x1 - 7 * Math.cos(angle + turn)},${y1 - 7 * Math.sin(angle + turn)}`;
        return `M${x0},${y0}L${x1},${y1}M${barb(0.4)}L${x1},${y1}L${barb(-0.4)}`;
      });
    note.textContent =
      inWindow.length > MOST_ARROWS
        ? `Zoom in to see the ${whole(inWindow.length)} messages as arrows.`
        : "";
  };
  return { node: svg.node(), note, draw };
}

function criticalPathPart({ criticalPath: path }) {
  if (!path) {
    return [];
  }
  const columns = [
    numberColumn("Rank", (part) => part.rank, String),
    textColumn(
      "Span",
      (part) => part.name?.text ?? "",
      (part) => (part.name ? spanCell(part.name) : el("span.muted", {}, "in no span")),
    ),
    numberColumn("Time on the path", (part) => part.nanos, duration),
    numberColumn("Share of the path", (part) => part.nanos / path.length, percent, true),
  ];
  return el(
    "div",
    { id: "critical-path" },
    heading(
      "Critical path",
      `The chain of work and messages that set the run's length${path.isWhole ? "" : ", its end only"}: ${duration(path.length)}, ` +
        `with ${plural(path.messages, "message")} in flight for ${duration(path.inFlight)}. The chart underlines it.`,
    ),
    sortableTable(path.parts, columns, { sortBy: "Time on the path", pageSize: 5 }),
  );
}

function waitsPart({ messages }, pick) {
  const waits = messages.deliveries.filter((message) => message.waited > 0);
  const columns = [
    numberColumn("Wait", (message) => message.waited, duration),
    numberColumn(
      "Ended at",
      (message) => message.end,
      (end) => moment(end, Math.max(1, end / 1000)),
    ),
    textColumn("Receiver", (message) => message.to.title),
    textColumn(
      "Sender",
      (message) => message.from.title,
      (message) => zoomButton(message.from.title, message, pick),
    ),
    textColumn(
      "The sender was in",
      () => "",
      (message) => pathCell(beforeSending(message)),
    ),
  ];
  return (
    waits.length > 0 &&
    el(
      "div",
      { id: "waits" },
      heading(
        "Longest waits",
        "Each with the message that ended it. Click a sender, or a wait in the chart, to see both.",
      ),
      sortableTable(waits, columns, { sortBy: "Wait", pageSize: 5 }),
    )
  );
}

function matrixPart({ messages: { traffic, ranksInAGroup } }) {
  const groups = d3.sort(new Set(traffic.flatMap((cell) => [cell.from, cell.to])));
  const name = (first) =>
    ranksInAGroup > 1 ? `${first}–${first + ranksInAGroup - 1}` : String(first);
  const cells = d3.index(
    traffic,
    (cell) => cell.from,
    (cell) => cell.to,
  );
  const view = el("div.scroller");
  const choose = (chosen) => {
    const measure = chosen === 0 ? "count" : "bytes";
    const most = d3.max(traffic, (cell) => cell[measure]);
    const box = (cell) =>
      cell
        ? el(
            "td.number",
            {
              style: `background: color-mix(in srgb, var(--accent) ${(45 * cell[measure]) / (most || 1)}%, transparent)`,
            },
            whole(cell[measure]),
          )
        : el("td.number");
    const row = (from) =>
      el(
        "tr",
        {},
        el("th", { scope: "row" }, "from " + name(from)),
        groups.map((to) => box(cells.get(from)?.get(to))),
      );
    const head = el(
      "tr",
      {},
      el("th"),
      groups.map((to) => el("th.number", { scope: "col" }, "to " + name(to))),
    );
    view.replaceChildren(
      el("table.matrix", {}, el("thead", {}, head), el("tbody", {}, groups.map(row))),
    );
  };
  choose(0);
  return el(
    "div",
    { id: "matrix" },
    heading("Between ranks", "What was received over the whole timeline."),
    chooser("Figure", ["Messages", "Bytes"], choose),
    view,
  );
}

function messagesSection(timeline, pick) {
  const { sends, delivered, deliveries } = timeline.messages;
  const kept =
    deliveries.length < delivered
      ? ` The chart and the waits have ${whole(deliveries.length)} of those, the longest waits first.`
      : "";
  return (
    delivered > 0 &&
    section(
      "messages",
      "Messages",
      `${plural(sends, "send")}, and ${plural(delivered, "receive")} of them.${kept}`,
      criticalPathPart(timeline),
      waitsPart(timeline, pick),
      matrixPart(timeline),
    )
  );
}
