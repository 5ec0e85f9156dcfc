// The frame that the small plots share.

const PLOT = { width: 400, height: 180, left: 56, right: 380, top: 10, bottom: 158 };

function plotFrame(label, xAxis, yAxis) {
  const svg = d3
    .create("svg")
    .attr("viewBox", [0, 0, PLOT.width, PLOT.height])
    .attr("role", "img")
    .attr("aria-label", label);
  svg.append("g").attr("transform", `translate(0,${PLOT.bottom})`).call(xAxis.tickSize(4));
  svg
    .append("g")
    .attr("transform", `translate(${PLOT.left},0)`)
    .call(yAxis.tickSize(PLOT.left - PLOT.right).tickPadding(6));
  return svg;
}

function plotFigure(title, summary, svg, linesAt) {
  const caption = el("figcaption", {}, el("strong", {}, title), el("div.muted", {}, summary));
  return el("figure", {}, caption, withTip(svg.node(), linesAt));
}
