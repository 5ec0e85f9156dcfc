// The lanes that are not one thread's: the use of all threads, and the counters.

const BAND_HEIGHT = 34;

/** How many threads were busy, over the whole run. */
function drawOverview(svg, { lanes, length }, width) {
  const steps = Math.min(width, 500);
  const busy = d3
    .range(steps)
    .map((step) =>
      d3.sum(lanes, (lane) =>
        busyShare(lane, (step * length) / steps, ((step + 1) * length) / steps),
      ),
    );
  const y = d3.scaleLinear([0, Math.max(1, d3.max(busy))], [BAND_HEIGHT, 2]);
  const area = d3.area((_, step) => (step * width) / (steps - 1), BAND_HEIGHT, y);
  svg.select(".rank").attr("d", area(busy));
}

/** Every thread at once, for when they are too many for lanes. Neighbours may share a row. */
function heatLane(lanes, view) {
  const [mostRows, cellWidth] = [100, 4];
  const size = Math.ceil(lanes.length / mostRows);
  const groups = d3.range(0, lanes.length, size).map((first) => lanes.slice(first, first + size));
  const rowHeight = Math.floor((2 * mostRows) / groups.length);
  const canvas = el("canvas", { role: "img", ariaLabel: "Use of all threads" });
  const useAt = (group, left) =>
    d3.mean(group, (lane) => busyShare(lane, view.x.invert(left), view.x.invert(left + cellWidth)));
  const draw = () => {
    const context = prepare(canvas, view.width, groups.length * rowHeight);
    context.fillStyle = theme.accent;
    groups.forEach((group, row) => {
      for (let left = 0; left < view.width; left += cellWidth) {
        context.globalAlpha = useAt(group, left);
        context.fillRect(left, row * rowHeight, cellWidth, rowHeight);
      }
    });
  };
  withTip(canvas, (left, top) => {
    const group = groups[Math.floor(top / rowHeight)];
    return (
      group && [
        group[0].title + (group.length > 1 ? ` to ${group.at(-1).title}` : ""),
        percent(useAt(group, left)) + " busy",
      ]
    );
  });
  return Object.assign(laneRow(el("span", {}, `All ${plural(lanes.length, "thread")}`), canvas), {
    draw,
  });
}

/** A step is its time, and the least, greatest and last of its values. */
function counterLane({ name: own, rank, unit, steps }, view, hasRanks) {
  const prefix = hasRanks ? `rank ${rank}: ` : "";
  const name = prefix + own;
  const canvas = el("canvas", { role: "img", ariaLabel: name });
  const most = d3.max(steps, (step) => step[2]);
  const y = d3.scaleLinear(
    [
      Math.min(
        0,
        d3.min(steps, (step) => step[1]),
      ),
      most,
    ],
    [BAND_HEIGHT - 1, 2],
  );
  const draw = () => {
    const context = prepare(canvas, view.width, BAND_HEIGHT);
    const x = view.x.copy().clamp(true);
    steps.forEach(([time, min, max, last], place) => {
      const [left, right] = [x(time), x(steps[place + 1]?.[0] ?? Infinity)];
      if (right > left) {
        context.fillStyle = theme.wash;
        context.fillRect(left, y(last), right - left, BAND_HEIGHT);
        context.fillStyle = theme.accent;
        context.fillRect(left, y(last), right - left, 1);
        context.fillRect(left, y(max), left > 0 ? 1 : 0, y(min) - y(max));
      }
    });
  };
  withTip(canvas, (left) => {
    const step = steps.findLast(([time]) => time <= view.x.invert(left));
    return (
      step && [
        name,
        step[1] === step[2]
          ? amount(step[1], unit)
          : `${amount(step[1], unit)} to ${amount(step[2], unit)}`,
      ]
    );
  });
  const label = el(
    "span",
    { title: name },
    prefix + shortName(own),
    el("div.muted", {}, "up to " + (unit === "ns" ? duration(most) : `${roughly(most)} ${unit}`)),
  );
  return Object.assign(laneRow(label, canvas), { draw });
}

/** The pauses of the JVMs, of all ranks in one lane. */
function pauseLane(pauses, view) {
  const canvas = el("canvas", { role: "img", ariaLabel: "JVM pauses" });
  const draw = () => {
    const context = prepare(canvas, view.width, BAR_HEIGHT);
    context.fillStyle = theme.alert;
    for (const [left, right] of pauses.filter(view.shows).map(view.extent)) {
      context.fillRect(left, 0, Math.max(1, right - left), BAR_HEIGHT);
    }
  };
  withTip(canvas, (left) => {
    const [from, to] = [left - 2, left + 2].map(view.x.invert);
    const pause = pauses.find(({ start, end }) => start <= to && from <= end);
    return pause && [pause.cause, `${duration(pause.length)} on rank ${pause.rank}`];
  });
  return Object.assign(laneRow(el("span", {}, "JVM pauses"), canvas), { draw });
}
