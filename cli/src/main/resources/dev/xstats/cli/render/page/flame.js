// The flame graph of a profile, and its table of functions.

/** Gives each frame, of a list with callers first, its level and its place from 0 to the root's total. */
function layOutFrames(tree) {
  const total = d3.sum(tree, (frame) => (frame.depth === 0 ? frame.total : 0));
  const root = { name: "all threads", total, self: 0, level: 0, from: 0, to: total, filled: 0 };
  const callers = [root];
  const frames = tree.map((frame) => {
    const caller = callers[frame.depth];
    const from = caller.filled;
    // Rounding, or a profile with truncated paths, can make callees add up to more than their caller.
    caller.filled = Math.min(from + Math.max(0, frame.total), caller.to);
    callers[frame.depth + 1] = {
      ...frame,
      level: frame.depth + 1,
      from,
      to: caller.filled,
      filled: from,
    };
    return callers[frame.depth + 1];
  });
  return [root, ...frames];
}

/** The address has the zoomed frame under `key`. `colour` and `describe` are for a graph of changes. */
function flameGraph({ tree, unit }, { key, section: id, colour: colourFor, describe }) {
  const frames = layOutFrames(tree);
  const canvas = el("canvas.flame", { role: "img", ariaLabel: "Flame graph" });
  const x = d3.scaleLinear().clamp(true);
  let focus = frames[0];
  let matches = () => true;
  let visible = [];

  const draw = () => {
    x.domain([focus.from, focus.to]).range([0, canvas.clientWidth]);
    visible = frames.filter((frame) => x(frame.to) - x(frame.from) >= 0.5);
    const levels = (d3.max(visible, (frame) => frame.level) ?? 0) + 1;
    const context = prepare(canvas, canvas.clientWidth, levels * BAR_HEIGHT);
    for (const frame of visible) {
      const colour =
        frame.level > 0 && matches(frame.name)
          ? (colourFor?.(frame) ?? colourOf(frame.name))
          : theme.waiting;
      context.globalAlpha = frame.level < focus.level ? 0.55 : 1;
      drawBar(
        context,
        x(frame.from),
        x(frame.to),
        frame.level * BAR_HEIGHT,
        colour,
        shortName(frame.name),
      );
    }
  };
  const frameAt = (left, top) =>
    visible.find(
      (frame) =>
        frame.level === Math.floor(top / BAR_HEIGHT) && x(frame.from) <= left && left < x(frame.to),
    );
  const zoomTo = (frame) => {
    focus = frame ?? focus;
    draw();
    remember(id, { [key]: frames.indexOf(focus) || null });
  };
  follow(key, (place) => {
    focus = frames[Number(place)] ?? frames[0];
    draw();
  });
  const middleOf = (frame) => [(x(frame.from) + x(frame.to)) / 2, (frame.level + 0.5) * BAR_HEIGHT];
  /** The keys go from frame to frame: to a neighbour, to the caller, or to the widest callee. */
  const step = (at, right, down) => {
    const from = frameAt(...at) ?? focus;
    const level = visible.filter((frame) => frame.level === from.level + down);
    const next =
      down === 0
        ? level[level.indexOf(from) + right]
        : d3.greatest(
            level.filter((frame) => frame.from < from.to && frame.to > from.from),
            (frame) => frame.total,
          );
    return middleOf(next ?? from);
  };
  const linesAt = (left, top) => {
    const frame = frameAt(left, top);
    return (
      frame && [
        frame.name,
        `${amount(frame.total, unit)}, ${percent(frame.total / frames[0].total)} of all`,
        frame.level > 0 &&
          `${amount(frame.self, unit)} of its own, in ${plural(frame.calls, "call")}`,
        frame.level > 0 && describe?.(frame),
        frame.probes && "Over half of this is the cost of the probes",
      ]
    );
  };
  withTip(canvas, linesAt, { onPick: (left, top) => zoomTo(frameAt(left, top)), step });
  const found = el("span.muted", { role: "status" });
  const highlight = (test) => {
    matches = test;
    found.textContent =
      tree.length === 0 || tree.some((frame) => test(frame.name)) ? "" : "Nothing matches.";
    draw();
  };
  redrawWithPage(canvas, draw);
  return [
    el(
      "div.controls",
      {},
      searchBox("Highlight", highlight),
      button("Reset zoom", () => zoomTo(frames[0])),
      found,
    ),
    canvas,
  ];
}

function functionsTable({ functions, unit }) {
  const inUnit = (value) => amount(value, unit);
  const columns = [
    textColumn(
      "Function",
      (row) => row.name,
      (row) => nameCell(row.name),
    ),
    numberColumn("Calls", (row) => row.calls),
    numberColumn("Self", (row) => row.self, inUnit, true),
    numberColumn("Total", (row) => row.total, inUnit, true),
    numberColumn("Total a call", (row) => row.total / row.calls, inUnit),
  ];
  return sortableTable(functions, columns, { sortBy: "Self", pageSize: 10 });
}

function profileSection({ profiles }) {
  if (profiles.length === 0) {
    return null;
  }
  const ordered = d3.sort(profiles, (profile) => profile.metric !== "TIME");
  const views = ordered.map((profile, place) =>
    el(
      "div",
      {},
      flameGraph(profile, { key: "frame" + (place || ""), section: "profile" }),
      functionsTable(profile),
    ),
  );
  const choose = (chosen) => views.forEach((view, place) => (view.hidden = place !== chosen));
  choose(0);
  const metrics = ordered.map(
    (profile) => profile.metric.toLowerCase().replaceAll("_", " ") || "counts",
  );
  const estimates = ordered[0].estimate ? " Calls are exact; times are estimates, by ticks." : "";
  const hint = `The sum of ${plural(ordered[0].threads, "thread")} over the whole run, with callers above.${estimates} Self includes waiting. Click a frame to zoom.`;
  const picker = chooser("Metric", metrics, (chosen) => {
    choose(chosen);
    remember("profile", { metric: chosen || null });
  });
  follow("metric", (place) => {
    picker.selectedIndex = views[Number(place)] ? Number(place) : 0;
    choose(picker.selectedIndex);
  });
  return section("profile", "Profile", hint, picker, views);
}
