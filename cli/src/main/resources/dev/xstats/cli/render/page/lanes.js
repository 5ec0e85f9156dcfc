// One thread's lane: how busy it was, its dominant spans, its timers, stalls and marks.

const USE_HEIGHT = 24;
const TIMER_ROWS = 4;

function spanColour(path) {
  return isWaiting(path.name) ? theme.waiting : colourOf(path.name.text);
}

/** Whether a bar is longer than any one call of its name, give or take a pixel at each end. */
function isMerged(path, left, right, view) {
  return view.x.invert(right - 1) - view.x.invert(left + 1) > path.name.longest;
}

/** Calls back with each run of equal values that are not undefined. */
function eachRun(values, visit) {
  for (let left = 0, right = 1; left < values.length; right++) {
    if (right === values.length || values[right] !== values[left]) {
      if (values[left] !== undefined) {
        visit(values[left], left, right);
      }
      left = right;
    }
  }
}

/** Gives each timer the first row that is free, so that those which overlap can be told apart. */
function stackTimers(timers) {
  const ends = [];
  for (const timer of d3.sort(
    timers,
    (each) => each.start,
    (each) => -each.length,
  )) {
    const free = ends.findIndex((end) => end <= timer.start);
    timer.row = free >= 0 ? free : Math.min(ends.length, TIMER_ROWS - 1);
    ends[timer.row] = Math.max(ends[timer.row] ?? 0, timer.end);
  }
  return ends.length;
}

function laneRow(label, chart) {
  return el("div.lane", {}, label, chart);
}

function threadLane(lane, view, pickWait) {
  const canvas = el("canvas", { role: "img", ariaLabel: `Use of ${lane.title}` });
  const timerRows = stackTimers(lane.timers);
  const stackTop = USE_HEIGHT + 2 + timerRows * BAR_HEIGHT;
  let columns = [];

  const drawUse = (context) => {
    columns.forEach(({ busy, steps }, left) => {
      const working = steps.findLast((step) => !step.isWaiting);
      context.fillStyle = working ? spanColour(working) : theme.muted;
      context.fillRect(left, USE_HEIGHT, 1, busy > 0 ? -Math.max(1, busy * USE_HEIGHT) : 0);
    });
    if (!lane.isOpen) {
      const innermost = columns.map((column) => column.steps.at(-1));
      eachRun(innermost, (path, left, right) =>
        drawLabel(context, left, right, USE_HEIGHT / 2, shortName(path.name.text)),
      );
    }
  };
  const drawStack = (context) => {
    for (let level = 0; level < lane.depth; level++) {
      eachRun(
        columns.map((column) => column.steps[level]),
        (path, left, right) => {
          const top = stackTop + level * BAR_HEIGHT;
          const merged = isMerged(path, left, right, view);
          drawBar(
            context,
            left,
            right,
            top,
            spanColour(path),
            shortName(path.name.text) + (merged ? ", many calls" : ""),
          );
          for (let notch = left + 3; merged && notch < right; notch += 6) {
            context.clearRect(notch, top + BAR_HEIGHT - 4, 2, 3);
          }
        },
      );
    }
  };

  const drawEvents = (context) => {
    for (const timer of lane.timers.filter(view.shows)) {
      const [left, right] = view.extent(timer);
      const label =
        right - left > 30 ? `${shortName(timer.name.text)} ${duration(timer.length)}` : "";
      // Many short timers should not look like one long one.
      context.globalAlpha = Math.max(0.2, Math.min(1, right - left));
      drawBar(
        context,
        left,
        right,
        USE_HEIGHT + 2 + timer.row * BAR_HEIGHT,
        colourOf(timer.name.text),
        label,
      );
    }
    context.globalAlpha = 1;
    context.fillStyle = theme.alert;
    for (const [left, right] of lane.stalls.filter(view.shows).map(view.extent)) {
      context.fillRect(left, 0, Math.max(2, right - left), 3);
    }
    context.fillStyle = theme.accent;
    for (const [left, right] of lane.critical.filter(view.shows).map(view.extent)) {
      context.fillRect(left, USE_HEIGHT - 3, right - left, 3);
    }
    context.fillStyle = theme.text;
    lane.marks.forEach((mark) => context.fillRect(view.x(mark.time) - 0.5, USE_HEIGHT - 7, 1, 7));
  };
  const draw = () => {
    columns = d3
      .range(view.width)
      .map((left) => activity(lane, view.x.invert(left), view.x.invert(left + 1)));
    const rows = timerRows + (lane.isOpen ? lane.depth : 0);
    const context = prepare(
      canvas,
      view.width,
      USE_HEIGHT + (rows > 0 ? 2 + rows * BAR_HEIGHT : 0),
    );
    drawUse(context);
    if (lane.isOpen) {
      drawStack(context);
    }
    drawEvents(context);
  };

  /** The timer, or the run of a dominant span, at a position. */
  const spanAt = (left, top) => {
    const row = Math.floor((top - USE_HEIGHT - 2) / BAR_HEIGHT);
    if (row >= 0 && row < timerRows) {
      const [from, to] = [left - 1, left + 1].map(view.x.invert);
      return lane.timers.find(
        (timer) => timer.row === row && timer.start <= to && from <= timer.end,
      );
    }
    const steps = columns[Math.floor(left)]?.steps ?? [];
    const path = row < 0 ? steps.at(-1) : steps[row - timerRows];
    let found;
    eachRun(path ? columns.map((column) => column.steps[path.depth - 1]) : [], (_, first, last) => {
      if (first <= left && left < last) {
        found = {
          name: path.name,
          path,
          merged: isMerged(path, first, last, view),
          start: view.x.invert(first),
          end: view.x.invert(last),
        };
      }
    });
    return found;
  };
  const waitAt = (left) =>
    lane.waits.find(
      ({ end, waited }) => end - waited <= view.x.invert(left + 1) && view.x.invert(left) <= end,
    );
  const linesAt = (left, top) => {
    const span = spanAt(left, top);
    const wait = waitAt(left);
    const marks = lane.marks.filter((mark) => Math.abs(view.x(mark.time) - left) < 3).slice(0, 5);
    const what = !span?.path
      ? "A timer of "
      : span.merged
        ? "Many calls, merged; dominant here for "
        : "One call or more; dominant here for ";
    return [
      span?.name.text ?? lane.title,
      span && what + duration(span.end - span.start),
      span?.path?.depth > 1 &&
        "Inside " +
          span.path.steps
            .slice(0, -1)
            .map((step) => shortName(step.name.text))
            .join(" › "),
      (lane.depth > 0 ? `${percent(columns[Math.floor(left)]?.busy ?? 0)} busy at ` : "At ") +
        view.moment(view.x.invert(left)),
      wait && describeWait(wait),
      ...marks.map((mark) => "Mark: " + mark.text),
    ];
  };
  const onPick = (left, top) => {
    const [span, wait] = [spanAt(left, top), waitAt(left)];
    if (wait && (span?.path || !span)) {
      pickWait(wait);
    } else if (span) {
      view.zoomAround(span);
    }
  };
  withTip(canvas, linesAt, { onPick });

  const toggle = () => {
    lane.isOpen = !lane.isOpen;
    label.ariaExpanded = lane.isOpen;
    view.refresh();
  };
  const label = button(el("strong", {}, lane.title), toggle, ".plain");
  Object.assign(label, {
    ariaExpanded: Boolean(lane.isOpen),
    title: `${lane.title}, id ${lane.id}`,
  });
  return Object.assign(laneRow(label, canvas), { draw, lane });
}
