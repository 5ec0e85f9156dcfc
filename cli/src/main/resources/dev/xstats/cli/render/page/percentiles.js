// Percentile plots. Each step to the right is a tail ten times as rare.

const POINTS_IN_A_DECADE = 10;

function percentileName(decades) {
  return d3.format(`.${Math.max(0, Math.ceil(decades) - 1)}~f`)(100 - 100 / 10 ** decades) + "%";
}

/** A scale for values: logarithmic where they are positive and span enough for that to help. */
function valueScale(least, most) {
  const isWide = least >= 0 && most > 20 * Math.max(least, 1);
  const scale = isWide
    ? d3.scaleLog().domain([Math.max(least, 1), most])
    : d3.scaleLinear().domain([Math.min(least, 0), Math.max(most, 1)]);
  scale.range([PLOT.bottom, PLOT.top]).nice().clamp(true);
  const ticks = isWide
    ? d3
        .ticks(...scale.domain().map((end) => Math.round(Math.log10(end))), 5)
        .filter(Number.isInteger)
        .map((power) => 10 ** power)
    : scale.ticks(4);
  return { y: scale, ticks };
}

function percentileFigure({ title, unit, samples, curve }) {
  const reach = Math.max(1, Math.log10(samples));
  const points = curve.map((value, place) => [
    place === curve.length - 1 ? reach : place / POINTS_IN_A_DECADE,
    value,
  ]);
  if (points.length === 1) {
    points.unshift([0, curve[0]]);
  }
  const x = d3.scaleLinear([0, reach], [PLOT.left, PLOT.right]);
  const { y, ticks } = valueScale(curve[0], curve.at(-1));
  const decades = d3.range(0, reach + 1e-9, Math.ceil(reach / 5));
  const svg = plotFrame(
    `Percentiles of ${title}`,
    d3.axisBottom(x).tickValues(decades).tickFormat(percentileName),
    d3
      .axisLeft(y)
      .tickValues(ticks)
      .tickFormat((value) => roughly(value, unit)),
  );
  const area = d3.area(
    ([at]) => x(at),
    PLOT.bottom,
    ([, value]) => y(value),
  );
  svg.append("path").attr("class", "under").attr("d", area(points));
  svg.append("path").attr("class", "curve").attr("d", area.lineY1()(points));
  const summary = `${plural(samples, "value")}, from ${amount(curve[0], unit)} to ${amount(curve.at(-1), unit)}`;
  return plotFigure(title, summary, svg, (left) => {
    const [at, value] = d3.least(points, ([each]) => Math.abs(x(each) - left));
    return [
      amount(value, unit),
      at === reach ? "the greatest" : `${percentileName(at)} are no greater`,
    ];
  });
}

function percentilesSection({ job, timeline }) {
  const rows = (job?.rows ?? [])
    .filter((row) => row.curve)
    .map((row) => ({ ...row, title: rowTitle(row) }));
  const messages = (timeline?.latencies ?? [])
    .filter((latency) => latency.samples > 0)
    .map((latency) => ({ ...latency, unit: "ns", title: `Message latency ${latency.name}` }));
  const plots = rows.concat(messages);
  const hint =
    "The value that a share of all values stays within. A step up on the right is a rare, slow case.";
  return (
    plots.length > 0 &&
    section(
      "percentiles",
      "Percentiles",
      hint,
      cards(plots, (plot) => plot.title, percentileFigure),
    )
  );
}
