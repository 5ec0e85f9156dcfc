// Tooltips, for the pointer and for the keyboard.

function showTip(lines, x, y) {
  const tip = document.getElementById("tip");
  tip.hidden = !lines;
  if (lines) {
    tip.replaceChildren(
      el("strong", {}, lines[0]),
      ...lines.slice(1).map((line) => el("div", {}, line)),
    );
    const below = y + 16;
    const top = below + tip.offsetHeight < innerHeight ? below : y - tip.offsetHeight - 8;
    tip.style.left = Math.max(0, Math.min(x + 12, innerWidth - tip.offsetWidth - 20)) + "px";
    tip.style.top = Math.max(0, top) + "px";
  }
}

const ARROWS = new Map([
  ["ArrowLeft", [-1, 0]],
  ["ArrowRight", [1, 0]],
  ["ArrowUp", [0, -1]],
  ["ArrowDown", [0, 1]],
]);

/**
 * Gives a chart a tooltip. `linesAt` takes a position in it, and gives a title and more lines. Once
 * Tab has reached the chart, the arrow keys move a cursor in it, and Enter does what a click does.
 * `step` may give the cursor's next position.
 */
function withTip(node, linesAt, { onPick, step } = {}) {
  const cursor = document.getElementById("cursor");
  const size = () =>
    node.viewBox
      ? [node.viewBox.baseVal.width, node.viewBox.baseVal.height]
      : [node.clientWidth, node.clientHeight];
  let at = null;
  const show = () => {
    const box = node.getBoundingClientRect();
    const [x, y] = [
      box.x + (at[0] * box.width) / size()[0],
      box.y + (at[1] * box.height) / size()[1],
    ];
    Object.assign(cursor.style, { left: x + "px", top: y + "px" });
    cursor.hidden = false;
    showTip(linesAt(...at), x, y);
  };
  const leave = () => {
    at = null;
    cursor.hidden = true;
    showTip(null);
  };
  const move = ([right, down], isFine) => {
    const [width, height] = size();
    at = step?.(at, right, down) ?? [
      Math.max(0, Math.min(width - 1, at[0] + right * (isFine ? 1 : width / 50))),
      Math.max(0, Math.min(height - 1, at[1] + down * BAR_HEIGHT)),
    ];
  };
  node.tabIndex = 0;
  node.setAttribute("aria-describedby", "tip");
  node.addEventListener("pointerleave", leave);
  node.addEventListener("blur", leave);
  node.addEventListener("pointermove", (event) =>
    showTip(linesAt(...d3.pointer(event, node)), event.clientX, event.clientY),
  );
  node.addEventListener("click", (event) => onPick?.(...d3.pointer(event, node)));
  node.addEventListener("keyup", (event) => {
    if (event.key === "Tab") {
      at = [size()[0] / 2, BAR_HEIGHT / 2];
      show();
    }
  });
  node.addEventListener("keydown", (event) => {
    if (at && event.key === "Escape") {
      leave();
    } else if (at && (event.key === "Enter" || ARROWS.has(event.key))) {
      event.preventDefault();
      event.stopPropagation();
      if (event.key === "Enter") {
        onPick?.(...at);
      } else {
        move(ARROWS.get(event.key), event.shiftKey);
      }
      if (at) {
        show();
      }
    }
  });
  return node;
}
