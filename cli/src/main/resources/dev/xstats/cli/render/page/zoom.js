// The window of time that the chart of threads shows, and the ways to move it.

/** `area` takes the gestures. `onChange` is called, at most once a frame, when the window has moved. */
function timeWindow(timeline, area, onChange) {
  const length = Math.max(1, timeline.length);
  const narrowest = Math.min(length, Math.max(100, length / 1e9));
  const axis = d3.create("svg").attr("height", 18);
  const overview = d3.create("svg").attr("height", BAND_HEIGHT);
  overview.append("path").attr("class", "rank");
  const brushed = overview.append("g");
  const all = d3.scaleLinear([0, length], [0, 1]);
  const brush = d3.brushX().on("brush end", ({ selection, sourceEvent, type }) => {
    if (sourceEvent && (selection?.[1] > selection?.[0] || type === "end")) {
      view.zoomTo(...(selection ?? all.range()).map(all.invert), type === "end");
    }
  });
  let dueFrame = 0;

  const view = {
    x: all.copy(),
    width: 0,
    shows: (span) => span.end >= view.x.domain()[0] && span.start <= view.x.domain()[1],
    extent: (span) => [Math.max(0, view.x(span.start)), Math.min(view.width, view.x(span.end))],
    moment: (time) =>
      moment(time, (view.x.domain()[1] - view.x.domain()[0]) / 100, view.x.domain()[1]),
    zoomAround: ({ start, end }) => view.zoomTo(start - (end - start), end + (end - start)),

    zoomTo(from, to, movesBrush = true) {
      show(from, to, movesBrush);
      const [start, end] = view.x.domain();
      remember("threads", {
        zoom: end - start < length ? `${Math.round(start)}-${Math.round(end)}` : null,
      });
    },
    refresh: () => show(...view.x.domain()),
    /** Narrows the window by a factor, and keeps the time under a position where it is. */
    zoomBy(factor, left = view.width / 2) {
      const fixed = view.x.invert(left);
      const [from, to] = view.x.domain();
      const allowed = Math.min(factor, (to - from) / narrowest);
      view.zoomTo(fixed - (fixed - from) / allowed, fixed + (to - fixed) / allowed);
    },

    panBy: (pixels) => view.zoomTo(view.x.invert(pixels), view.x.invert(view.width + pixels)),
    reset: () => view.zoomTo(0, length),
    rows: [
      laneRow(el("span.muted", {}, "Whole run"), overview.node()),
      laneRow(el("span"), axis.node()),
    ],
  };

  const show = (from, to, movesBrush = true) => {
    const span = Math.min(length, Math.max(narrowest, to - from));
    const start = Math.max(0, Math.min(length - span, (from + to - span) / 2));
    view.x.domain([start, start + span]);
    if (movesBrush) {
      brushed.call(
        brush.move,
        span < length ? [all(start), Math.max(all(start + span), all(start) + 1)] : null,
      );
    }
    cancelAnimationFrame(dueFrame);
    dueFrame = requestAnimationFrame(redraw);
  };
  follow("zoom", (range) => {
    const [from, to] = (range ?? "").split("-").map(Number);
    show(...(to > from ? [from, to] : [0, length]));
  });

  const redraw = () => {
    cancelAnimationFrame(dueFrame);
    const [from, to] = view.x.domain();
    const count = Math.max(2, view.width / 130);
    const ticks = view.x
      .ticks(count)
      .filter((time) => view.x(time) > 24 && view.x(time) < view.width - 24);
    const format = (time) => moment(time, d3.tickStep(from, to, count), to);
    axis
      .selectAll("g.axis")
      .data([0])
      .join("g")
      .attr("class", "axis")
      .attr("transform", "translate(0,17)")
      .call(d3.axisTop(view.x).tickValues(ticks).tickFormat(format).tickSize(3));
    onChange();
  };
  redrawWithPage(overview.node().parentNode, () => {
    view.width = Math.max(2, overview.node().clientWidth);
    // On paper there is no redrawing, so these must stretch as the canvases do.
    for (const svg of [axis, overview]) {
      svg.attr("viewBox", [0, 0, view.width, svg.attr("height")]);
      svg.attr("preserveAspectRatio", "none");
    }
    all.range([0, view.width]);
    view.x.range([0, view.width]);
    drawOverview(overview, { lanes: timeline.lanes, length }, view.width);
    brushed.call(
      brush.extent([
        [0, 0],
        [view.width, BAND_HEIGHT],
      ]),
    );
    view.refresh();
    redraw();
  });

  d3.select(area).call(
    d3
      .drag()
      .clickDistance(3)
      .filter((event) => event.target.matches("canvas") && !event.button)
      .touchable(false)
      .on("drag", (event) => view.panBy(-event.dx)),
  );
  // A plain wheel is left to scroll the page. A pinch on a touchpad comes as one with Ctrl.
  const onWheel = (event) => {
    if (event.ctrlKey || event.metaKey) {
      event.preventDefault();
      view.zoomBy(
        2 ** Math.max(-1, Math.min(1, -event.deltaY / 100)),
        d3.pointer(event, axis.node())[0],
      );
    }
  };
  area.addEventListener("wheel", onWheel, { passive: false });
  const keys = new Map([
    ["+", () => view.zoomBy(2)],
    ["-", () => view.zoomBy(0.5)],
    ["ArrowLeft", () => view.panBy(-view.width / 5)],
    ["ArrowRight", () => view.panBy(view.width / 5)],
  ]);
  area.onkeydown = (event) => {
    keys.get(event.key)?.();
  };
  return view;
}
