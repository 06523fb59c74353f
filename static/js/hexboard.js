// A board of hexes that pans and zooms, by mouse, finger or keyboard. It only says which hex was pressed.

const [HALF_WIDTH, ROW] = [26, 45];
const NARROWEST = 260;
const READABLE = 900;
const TAP = 8;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

const pointers = new Map();
let view = null;
let cursor = null;
let travelled = 0;

const board = () => document.getElementById("hexes");
const whole = () => board().dataset.whole.split(" ").map(Number);
const clamp = (value, lowest, highest) => Math.min(highest, Math.max(lowest, value));
const centerOf = ([column, row]) => ({ x: HALF_WIDTH * (2 * column + (row % 2)), y: ROW * row });
const labelOf = ([column, row]) => `${LETTERS[Math.floor(column / 26) - 1] ?? ""}${LETTERS[column % 26]}${row + 1}`;
const pointAt = (x, y) => new DOMPoint(x, y).matrixTransform(board().getScreenCTM().inverse());

function hexOf(label) {
  const [, first, second, row] = label.match(/^([A-Z]?)([A-Z])(\d+)$/) ?? [];
  return row && [(first ? LETTERS.indexOf(first) + 1 : 0) * 26 + LETTERS.indexOf(second), row - 1];
}

export function shapeOf(label) {
  const hex = hexOf(label);
  return hex ? `M${centerOf(hex).x} ${centerOf(hex).y - 30}l26 15v30l-26 15-26-15v-30z` : "";
}

function nearest({ x, y }) {
  const around = [Math.floor(y / ROW), Math.ceil(y / ROW)].map((row) => [Math.round((x / HALF_WIDTH - Math.abs(row % 2)) / 2), row]);
  const [hex] = around.sort((one, other) => Math.hypot(centerOf(one).x - x, centerOf(one).y - y) - Math.hypot(centerOf(other).x - x, centerOf(other).y - y));
  return hex[0] >= 0 && hex[1] >= 0 && hex[0] < board().dataset.width && hex[1] < board().dataset.height ? hex : null;
}

export function redraw() {
  board().setAttribute("viewBox", (view ?? whole()).join(" "));
  board().classList.toggle("zoomed", Boolean(view));
  document.getElementById("cursor").setAttribute("d", cursor ? shapeOf(labelOf(cursor)) : "");
}

function look(x, y, width) {
  const [left, top, fullWidth, fullHeight] = whole();
  const height = (width * fullHeight) / fullWidth;
  view = width >= fullWidth ? null : [clamp(x, left, left + fullWidth - width), clamp(y, top, top + fullHeight - height), width, height];
  redraw();
}

function zoom(factor, around) {
  const [x, y, width, height] = view ?? whole();
  const to = clamp(width * factor, Math.min(NARROWEST, whole()[2]), whole()[2]);
  const { x: fixedX, y: fixedY } = around ?? { x: x + width / 2, y: y + height / 2 };
  look(fixedX - ((fixedX - x) * to) / width, fixedY - ((fixedY - y) * to) / width, to);
}

function keepInSight({ x, y }) {
  if (view) look(clamp(view[0], x + ROW - view[2], x - ROW), clamp(view[1], y + ROW - view[3], y - ROW), view[2]);
}

// A large board opens on these hexes, since whole it would be too small to read.
export function frame(labels) {
  const [xs, ys] = ["x", "y"].map((axis) => labels.map((label) => centerOf(hexOf(label))[axis]));
  const [, , fullWidth, fullHeight] = whole();
  const spread = (values) => Math.max(...values) - Math.min(...values) + 5 * ROW;
  const middle = (values) => (Math.max(...values) + Math.min(...values)) / 2;
  const width = Math.max(READABLE, spread(xs), (spread(ys) * fullWidth) / fullHeight);
  if (labels.length) look(middle(xs) - width / 2, middle(ys) - (width * fullHeight) / fullWidth / 2, width);
}

export function pointTo(label) {
  cursor = hexOf(label);
  keepInSight(centerOf(cursor));
  redraw();
}

const announce = (type, hex = cursor) => board().dispatchEvent(new CustomEvent(type, { bubbles: true, detail: labelOf(hex) }));

function hover({ target, clientX, clientY }) {
  const hex = target.closest?.("#hexes") && nearest(pointAt(clientX, clientY));
  if (hex) announce("hex-pointed", hex);
}

document.addEventListener("pointerdown", (event) => {
  if (!event.target.closest("#hexes") || event.button) return;
  if (!pointers.size) travelled = 0;
  pointers.set(event.pointerId, event);
});

document.addEventListener("pointermove", (event) => {
  const before = pointers.get(event.pointerId);
  if (!before) return hover(event);
  const other = [...pointers.values()].find((each) => each !== before);
  const apart = ({ clientX, clientY }) => Math.hypot(clientX - other.clientX, clientY - other.clientY) || 1;
  pointers.set(event.pointerId, event);
  travelled += other ? TAP : Math.hypot(event.clientX - before.clientX, event.clientY - before.clientY);
  if (other) return zoom(apart(before) / apart(event), pointAt(other.clientX, other.clientY));
  const [from, to] = [before, event].map(({ clientX, clientY }) => pointAt(clientX, clientY));
  if (view && travelled >= TAP) look(view[0] + from.x - to.x, view[1] + from.y - to.y, view[2]);
});

document.addEventListener("pointerup", (event) => {
  const hex = pointers.delete(event.pointerId) && travelled < TAP && nearest(pointAt(event.clientX, event.clientY));
  if (!hex) return;
  cursor = hex;
  redraw();
  announce("hex-pressed");
});
document.addEventListener("pointercancel", ({ pointerId }) => pointers.delete(pointerId));

function wheel(event) {
  if (!event.target.closest("#hexes")) return;
  event.preventDefault();
  zoom(1.15 ** Math.sign(event.deltaY), pointAt(event.clientX, event.clientY));
}
if (board()) document.addEventListener("wheel", wheel, { passive: false });

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-zoom]")) zoom(Number(target.dataset.zoom) || Infinity, cursor && centerOf(cursor));
});

document.addEventListener("keydown", (event) => {
  if (event.target !== board() || event.altKey || event.ctrlKey || event.metaKey) return;
  cursor ??= [0, 0];
  const step = ARROWS[event.key];
  if (step) {
    pointTo(labelOf([clamp(cursor[0] + step[0], 0, board().dataset.width - 1), clamp(cursor[1] + step[1], 0, board().dataset.height - 1)]));
    announce("hex-pointed");
  } else if (event.key === " ") announce("hex-pressed");
  else if ("+=-".includes(event.key)) zoom(event.key === "-" ? 1.43 : 0.7, centerOf(cursor));
  else return;
  event.preventDefault();
});
