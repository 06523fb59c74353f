// A board of hexes that pans and zooms, by mouse, finger or keyboard. It only says which hex was pressed.
// While the board has `data-brush`, a drag names each hex that it crosses, and does not pan.

const [HALF_WIDTH, ROW] = [26, 45];
const NARROWEST = 260;
const READABLE = { most: 900, perPixel: 1.2 };
const TAP = 8;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

const pointers = new Map();
let view = null;
let painted = null;
let cursor = null;
let travelled = 0;
let pinched = false;

const board = () => document.getElementById("hexes");
const whole = () => board().dataset.whole.split(" ").map(Number);
const clamp = (value, lowest, highest) => Math.min(highest, Math.max(lowest, value));
export const centerOf = ([column, row]) => ({ x: HALF_WIDTH * (2 * column + (row & 1)), y: ROW * row });
export const labelOf = ([column, row]) =>
  `${LETTERS[Math.floor(column / 26) - 1] ?? ""}${LETTERS[column % 26]}${row + 1}`;
const pointAt = (x, y) => new DOMPoint(x, y).matrixTransform(board().getScreenCTM().inverse());

export function hexOf(label) {
  const [, first, second, row] = label.match(/^([A-Z]?)([A-Z])(\d+)$/) ?? [];
  return row && [(first ? LETTERS.indexOf(first) + 1 : 0) * 26 + LETTERS.indexOf(second), row - 1];
}

export function shapeOf(label) {
  const hex = hexOf(label);
  return hex ? `M${centerOf(hex).x} ${centerOf(hex).y - 30}l26 15v30l-26 15-26-15v-30z` : "";
}

function nearest({ x, y }) {
  const around = [Math.floor(y / ROW), Math.ceil(y / ROW)].map((row) => [
    Math.round((x / HALF_WIDTH - Math.abs(row % 2)) / 2),
    row,
  ]);
  const [hex] = around.sort(
    (one, other) =>
      Math.hypot(centerOf(one).x - x, centerOf(one).y - y) - Math.hypot(centerOf(other).x - x, centerOf(other).y - y),
  );
  return hex[0] >= 0 && hex[1] >= 0 && hex[0] < board().dataset.width && hex[1] < board().dataset.height ? hex : null;
}

const update = (element, name, value) => element.getAttribute(name) === value || element.setAttribute(name, value);

export function redraw() {
  // During a drag, what has been painted is only slid along. Painting it anew for each frame would be jerky.
  const slides = pointers.size === 1 && painted && painted[2] === view?.[2];
  const slid = (axis) => Math.round((painted[axis] - view[axis]) * board().getScreenCTM().a);
  board().style.transform = slides ? `translate(${slid(0)}px, ${slid(1)}px)` : "";
  const zooms = painted?.[2] !== view?.[2];
  if (!slides) painted = view;
  update(board(), "viewBox", (painted ?? whole()).join(" "));
  update(document.getElementById("cursor"), "d", cursor ? shapeOf(labelOf(cursor)) : "");
  board().classList.toggle("zoomed", Boolean(view));
  if (zooms) board().dispatchEvent(new Event("board-zoomed", { bubbles: true }));
}

// A map opens where it was left, since giving an order loads the page anew.
const memory = () => `view ${board().dataset.remember} ${board().dataset.whole}`;

export function recall() {
  addEventListener("pagehide", () => sessionStorage.setItem(memory(), JSON.stringify(view)));
  const stored = sessionStorage.getItem(memory());
  view = JSON.parse(stored);
  redraw();
  return stored !== null;
}

function look(x, y, width) {
  const [left, top, fullWidth, fullHeight] = whole();
  const height = (width * fullHeight) / fullWidth;
  view =
    width >= fullWidth
      ? null
      : [clamp(x, left, left + fullWidth - width), clamp(y, top, top + fullHeight - height), width, height];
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
  const width = Math.max(
    Math.min(READABLE.most, innerWidth * READABLE.perPixel),
    spread(xs),
    (spread(ys) * fullWidth) / fullHeight,
  );
  // Nearly whole is better whole, with its rulers.
  if (labels.length)
    look(
      middle(xs) - width / 2,
      middle(ys) - (width * fullHeight) / fullWidth / 2,
      width < 0.75 * fullWidth ? width : fullWidth,
    );
}

export function isInSight(label) {
  const { x, y } = centerOf(hexOf(label));
  const [at, box] = [
    new DOMPoint(x, y).matrixTransform(board().getScreenCTM()),
    board().parentElement.getBoundingClientRect(),
  ];
  return at.x > box.left && at.x < box.right && at.y > box.top && at.y < box.bottom;
}

export function pointTo(label) {
  cursor = hexOf(label);
  keepInSight(centerOf(cursor));
  redraw();
}

const announce = (type, hex = cursor) =>
  board().dispatchEvent(new CustomEvent(type, { bubbles: true, detail: labelOf(hex) }));

function hover({ target, clientX, clientY }) {
  const hex = target.closest?.("#hexes") && nearest(pointAt(clientX, clientY));
  if (hex) announce("hex-pointed", hex);
}

document.addEventListener("pointerdown", (event) => {
  if (!event.target.closest("#hexes") || event.button) return;
  if (!pointers.size) travelled = 0;
  pinched = pointers.size > 0;
  pointers.set(event.pointerId, event);
});

function brush(from, to) {
  const steps = Math.ceil(Math.hypot(to.x - from.x, to.y - from.y) / HALF_WIDTH) || 1;
  for (let step = 0; step <= steps; step++) {
    const hex = nearest({ x: from.x + ((to.x - from.x) * step) / steps, y: from.y + ((to.y - from.y) * step) / steps });
    if (hex) announce("hex-brushed", hex);
  }
}

document.addEventListener("pointermove", (event) => {
  const before = pointers.get(event.pointerId);
  if (!before) return hover(event);
  const other = [...pointers.values()].find((each) => each !== before);
  const apart = ({ clientX, clientY }) => Math.hypot(clientX - other.clientX, clientY - other.clientY) || 1;
  pointers.set(event.pointerId, event);
  travelled += other ? TAP : Math.hypot(event.clientX - before.clientX, event.clientY - before.clientY);
  if (other) return zoom(apart(before) / apart(event), pointAt(other.clientX, other.clientY));
  const [from, to] = [before, event].map(({ clientX, clientY }) => pointAt(clientX, clientY));
  if (travelled < TAP) return;
  if ("brush" in board().dataset && !pinched) brush(from, to);
  else if (view) look(view[0] + from.x - to.x, view[1] + from.y - to.y, view[2]);
});

document.addEventListener("pointerup", (event) => {
  if (!pointers.delete(event.pointerId)) return;
  const hex = travelled < TAP && nearest(pointAt(event.clientX, event.clientY));
  cursor = hex || cursor;
  redraw();
  if (hex) announce("hex-pressed");
});
document.addEventListener("pointercancel", ({ pointerId }) => pointers.delete(pointerId) && redraw());

function wheel(event) {
  if (!event.target.closest("#hexes")) return;
  event.preventDefault();
  zoom(1.15 ** Math.sign(event.deltaY), pointAt(event.clientX, event.clientY));
}
document.addEventListener("wheel", wheel, { passive: false });

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-zoom]")) zoom(Number(target.dataset.zoom) || Infinity, cursor && centerOf(cursor));
});

document.addEventListener("keydown", (event) => {
  if (event.target !== board() || event.altKey || event.ctrlKey || event.metaKey) return;
  cursor ??= [0, 0];
  const step = ARROWS[event.key];
  if (step) {
    pointTo(
      labelOf([
        clamp(cursor[0] + step[0], 0, board().dataset.width - 1),
        clamp(cursor[1] + step[1], 0, board().dataset.height - 1),
      ]),
    );
    announce("hex-pointed");
  } else if (event.key === " ") announce("hex-pressed");
  else if ("+=-".includes(event.key)) zoom(event.key === "-" ? 1.43 : 0.7, centerOf(cursor));
  else return;
  event.preventDefault();
});
