// Drawing on canvases, which stay sharp and follow the page's width and theme.

const BAR_HEIGHT = 17;

/** The first drawing does not wait for a frame, which a hidden tab or a print may never get. */
function redrawWithPage(node, draw) {
  let width = 0;
  const drawNow = () => {
    width = node.clientWidth;
    draw();
  };
  addEventListener("pagebuilt", drawNow);
  addEventListener("themechange", drawNow);
  new ResizeObserver(() => {
    if (node.clientWidth !== width) {
      // Drawing changes heights, which an observer may not do itself.
      requestAnimationFrame(drawNow);
    }
  }).observe(node);
}

/** Clears a canvas, gives it a height, and returns a context that works in CSS pixels. */
function prepare(canvas, width, height) {
  canvas.style.height = height + "px";
  canvas.width = Math.round(width * devicePixelRatio);
  canvas.height = Math.round(height * devicePixelRatio);
  const context = canvas.getContext("2d");
  context.scale(devicePixelRatio, devicePixelRatio);
  context.font = "11px system-ui, sans-serif";
  context.textBaseline = "middle";
  return context;
}

/** A box with as much of its label as fits. */
function drawBar(context, left, right, top, colour, label) {
  const width = right - left;
  context.fillStyle = colour;
  context.fillRect(left, top, width > 3 ? width - 1 : Math.max(width, 1), BAR_HEIGHT - 1);
  drawLabel(context, left, right, top + BAR_HEIGHT / 2, label);
}

function drawLabel(context, left, right, middle, label) {
  const room = right - left - 8;
  if (room < 24) {
    return;
  }
  // A method says more than its class.
  const text =
    context.measureText(label).width <= room ? label : label.replace(/^(?:[\w$]+\.)+(?=\D)/, "");
  const needed = context.measureText(text).width;
  const fitted =
    needed <= room ? text : text.slice(0, Math.floor((text.length * room) / needed) - 1) + "…";
  context.fillStyle = theme.text;
  context.fillText(fitted, left + 4, middle, room);
}
