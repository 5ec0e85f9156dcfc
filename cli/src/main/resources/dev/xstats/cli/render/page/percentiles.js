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

function reachOf({ samples }) {
  return Math.max(1, Math.log10(samples));
}

function pointsOf(row) {
  const points = row.curve.map((value, place) => [
    place === row.curve.length - 1 ? reachOf(row) : place / POINTS_IN_A_DECADE,
    value,
  ]);
  return points.length === 1 ? [[0, row.curve[0]], ...points] : points;
}

function percentileFigure(row) {
  const { title, unit, samples, curve, old } = row;
  const [points, oldPoints] = [pointsOf(row), old ? pointsOf(old) : []];
  const reach = Math.max(reachOf(row), reachOf(old ?? row));
  const x = d3.scaleLinear([0, reach], [PLOT.left, PLOT.right]);
  const { y, ticks } = valueScale(...d3.extent(curve.concat(old?.curve ?? [])));
  // Further out, the labels are too long for one at each step.
  const decades = [0, 1, 2, 3, 5, 8].filter((decade) => decade <= reach + 1e-9);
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
  if (old) {
    svg.append("path").attr("class", "curve old").attr("d", area.lineY1()(oldPoints));
  }
  const summary = `${plural(samples, "value")}, from ${amount(curve[0], unit)} to ${amount(curve.at(-1), unit)}`;
  return plotFigure(title, summary, svg, (left) => {
    const nearest = (all) => d3.least(all, ([each]) => Math.abs(x(each) - left));
    const [at, value] = nearest(points);
    return [
      amount(value, unit),
      at === reachOf(row) ? "the greatest" : `${percentileName(at)} are no greater`,
      old && `${amount(nearest(oldPoints)[1], unit)} in the old run`,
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
