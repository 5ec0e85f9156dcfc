// Each rank's share of the rows that are least even.

function imbalanceFigure({ title, unit, ranks, values }) {
  const mean = d3.mean(values);
  const highest = d3.maxIndex(values);
  const isEven = d3.min(values) === values[highest];
  const x = d3.scaleLinear([ranks[0] - 0.5, ranks.at(-1) + 0.5], [PLOT.left, PLOT.right]);
  const y = d3.scaleLinear([0, values[highest]], [PLOT.bottom, PLOT.top]).nice(4);
  const svg = plotFrame(
    `${title}, by rank`,
    d3.axisBottom(x).tickValues(x.ticks(8).filter(Number.isInteger)).tickFormat(String),
    d3
      .axisLeft(y)
      .ticks(4)
      .tickFormat((value) => roughly(value, unit)),
  );
  const step = x(1) - x(0);
  const bar = (place, width) =>
    `M${x(ranks[place]) - width / 2},${PLOT.bottom}V${y(values[place])}h${width}V${PLOT.bottom}Z`;
  const width = step > 4 ? step * 0.8 : step;
  svg
    .append("path")
    .attr("class", "rank")
    .attr("d", ranks.map((_, place) => bar(place, width)).join(""));
  if (!isEven) {
    svg
      .append("path")
      .attr("class", "highest")
      .attr("d", bar(highest, Math.max(width, 2)));
  }
  svg
    .append("path")
    .attr("class", "mean")
    .attr("d", `M${PLOT.left},${y(mean)}H${PLOT.right}`);
  const summary = isEven
    ? `${amount(mean, unit)} on every rank`
    : `Rank ${ranks[highest]} is ${percent(values[highest] / mean - 1)} above the mean of ${amount(mean, unit)}`;
  return plotFigure(title, summary, svg, (left) => {
    const place = d3.bisectCenter(ranks, x.invert(left));
    return [`Rank ${ranks[place]}`, amount(values[place], unit)];
  });
}

function imbalanceSection({ job, timeline }) {
  const busy = timeline
    ? [{ ...timeline.busyByRank, unit: "ns", title: "Busy time on the timeline" }]
    : [];
  const rows = (job?.uneven ?? []).map((row) => ({
    ...row,
    title: `${rowTitle(row)}, ${row.measure}`,
  }));
  const plots = busy
    .concat(rows)
    .filter((plot) => plot.ranks.length > 1 && d3.max(plot.values) > 0);
  const hint = "Each rank's figure, with the least even rows first. The dashed line is the mean.";
  return (
    plots.length > 0 &&
    section(
      "imbalance",
      "Imbalance",
      hint,
      cards(plots, (plot) => plot.title, imbalanceFigure),
    )
  );
}
