// Rates and heat maps over time. A step is its start, its length, its events and its bands.

function timeAxis(steps) {
  const end = steps.at(-1)[0] + steps.at(-1)[1];
  const x = d3.scaleLinear([0, end], [PLOT.left, PLOT.right]);
  const axis = d3
    .axisBottom(x)
    .ticks(4)
    .tickFormat((time) => moment(time, d3.tickStep(0, end, 4), end));
  const stepAt = (left) => steps.findLast(([start]) => start <= x.invert(left)) ?? steps[0];
  return {
    x,
    axis,
    stepAt,
    when: ([start, length]) => `${duration(length)} from ${moment(start, length, end)}`,
  };
}

function rateFigure({ title, steps }) {
  const rate = ([, length, events]) => (1e9 * events) / length;
  const { x, axis, stepAt, when } = timeAxis(steps);
  const y = d3.scaleLinear([0, d3.max(steps, rate)], [PLOT.bottom, PLOT.top]).nice(4);
  const svg = plotFrame(
    title,
    axis,
    d3
      .axisLeft(y)
      .ticks(4)
      .tickFormat((value) => roughly(value)),
  );
  const bar = (step) =>
    `M${x(step[0])},${PLOT.bottom}V${y(rate(step))}H${x(step[0] + step[1])}V${PLOT.bottom}Z`;
  svg.append("path").attr("class", "rank").attr("d", steps.map(bar).join(""));
  const summary = `${plural(Math.round(d3.sum(steps, (step) => step[2])), "event")}; the plot has those of each second`;
  return plotFigure(title, summary, svg, (left) => [
    `${amount(rate(stepAt(left)))} a second`,
    when(stepAt(left)),
  ]);
}

/** Band n has the values of n bits. */
function heatFigure({ title, unit, steps }) {
  const cells = steps.flatMap((step) =>
    Object.entries(step[3]).map(([band, count]) => ({ step, band: Number(band), count })),
  );
  const [low, high] = d3.extent(cells, (cell) => cell.band);
  const { x, axis, stepAt, when } = timeAxis(steps);
  const y = d3.scaleLinear([low - 1, high], [PLOT.bottom, PLOT.top]);
  const edges = d3
    .axisLeft(y)
    .tickValues(y.ticks(5).filter(Number.isInteger))
    .tickFormat((band) => roughly(2 ** band, unit));
  const svg = plotFrame(title, axis, edges);
  const most = Math.log1p(d3.max(cells, (cell) => cell.count));
  svg
    .append("g")
    .selectAll("rect")
    .data(cells)
    .join("rect")
    .attr("class", "heat")
    .attr("x", ({ step }) => x(step[0]))
    .attr("width", ({ step }) => x(step[1]) - x(0))
    .attr("y", ({ band }) => y(band))
    .attr("height", y(0) - y(1))
    .attr("opacity", ({ count }) => 0.2 + (0.8 * Math.log1p(count)) / most);
  return plotFigure(title, "A stronger colour is more values", svg, (left, top) => {
    const band = Math.max(low, Math.min(high, Math.ceil(y.invert(top))));
    const count = stepAt(left)[3][band] ?? 0;
    return [
      `${amount(count)} from ${amount(Math.floor(2 ** (band - 1)), unit)} to ${amount(2 ** band, unit)}`,
      when(stepAt(left)),
    ];
  });
}

function historyPlots(overTime) {
  const hasBands = (row) => row.steps.some((step) => Object.keys(step[3]).length > 0);
  const plots = d3
    .sort(overTime, (row) => !hasBands(row))
    .flatMap((row) => [
      { ...row, title: `${shortName(row.name)}, rate`, figure: rateFigure },
      ...(hasBands(row)
        ? [
            {
              ...row,
              title: `${shortName(row.name)}, ${row.unit === "ns" ? "latency" : "values"}`,
              figure: heatFigure,
            },
          ]
        : []),
    ]);
  return plots.length > 0
    ? [
        ...heading(
          "Over time",
          "From the periods of a .jsonl file, and from the timeline's busiest spans. Time counts from the start of each.",
        ),
        ...cards(
          plots,
          (plot) => plot.title,
          (plot) => plot.figure(plot),
        ),
      ]
    : [];
}
