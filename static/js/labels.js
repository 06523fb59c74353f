// Writes the names of towns and forces at one size on the screen, whatever the zoom.
// Each takes the first free spot around its mark. One that has none is left out, until the map is zoomed in.

import { element } from "./sketch.js";

const LINE = 13;
const GAP = 1;
const ONE_LINE = 12;
const MOST_LETTERS = 36;
const MARKS = { smallestScale: 0.68, mostGrowth: 3.5 };
const SIDES = {
  town: [
    [0, 1],
    [0, -1],
    [-1, 0],
    [1, 0],
    [-1, 1],
    [1, 1],
    [-1, -1],
    [1, -1],
  ],
  force: [
    [0, 1],
    [0, -1],
    [1, 0],
    [-1, 0],
    [1, -1],
    [1, 1],
    [-1, -1],
    [-1, 1],
  ],
};

const ruler = document.createElement("canvas").getContext("2d");
const board = () => document.getElementById("hexes");
const overlap = (one, other) =>
  one.left < other.right && other.left < one.right && one.top < other.bottom && other.top < one.bottom;
const holds = (outer, inner) =>
  inner.left >= outer.left && inner.right <= outer.right && inner.top >= outer.top && inner.bottom <= outer.bottom;
const union = (boxes) => ({
  left: Math.min(...boxes.map(({ left }) => left)),
  top: Math.min(...boxes.map(({ top }) => top)),
  right: Math.max(...boxes.map(({ right }) => right)),
  bottom: Math.max(...boxes.map(({ bottom }) => bottom)),
});

// List the ways to set a name, best first: on one line, or on two that are as even as its words allow.
function settings(name) {
  const words = name.split(" ");
  if (words.length > 1 && name.length > MOST_LETTERS) return settings(`${words.slice(0, -1).join(" ")}…`);
  const longest = (lines) => Math.max(...lines.map((line) => line.length));
  const splits = words.slice(1).map((_word, at) => [words.slice(0, at + 1).join(" "), words.slice(at + 1).join(" ")]);
  const even = splits.sort((one, other) => longest(one) - longest(other)).slice(0, 1);
  return name.length > ONE_LINE ? [...even, [name]] : [[name], ...even];
}

function* spots(name, mark, sides) {
  for (const lines of settings(name)) {
    const width = Math.max(...lines.map((line) => ruler.measureText(line).width)) + 4;
    const height = LINE * lines.length + 3;
    for (const [across, down] of sides) {
      const isCorner = across && down;
      const reach = isCorner ? width / 2 - 4 : (mark.right - mark.left + width) / 2 + GAP;
      const x = (mark.left + mark.right) / 2 + across * reach;
      const y = (mark.top + mark.bottom) / 2 + down * ((mark.bottom - mark.top + height) / 2 + GAP);
      yield { lines, x, left: x - width / 2, right: x + width / 2, top: y - height / 2, bottom: y + height / 2 };
    }
  }
}

function fontOf(layer, kind) {
  const probe = layer.appendChild(element("text", { class: `${kind}-name` }));
  const { fontWeight, fontSize, fontFamily } = getComputedStyle(probe);
  probe.remove();
  return `${fontWeight} ${fontSize} ${fontFamily}`;
}

function rankOf(mark) {
  if (mark.matches(".selected")) return 0;
  if (mark.matches(".town")) return mark.matches(".held") ? 1 : 3;
  return mark.matches("[data-force]") ? 2 : 4;
}

export function drawLabels() {
  const layer = document.getElementById("labels");
  const { a: scale, e: originX, f: originY } = board().getScreenCTM();
  if (!scale) return;
  // Far out, marks keep a size that can be seen.
  board().style.setProperty("--growth", Math.min(MARKS.mostGrowth, Math.max(1, MARKS.smallestScale / scale)));
  const boxOf = (mark) => {
    const { left, top, right, bottom } = mark.getBoundingClientRect();
    return { left: left - originX, top: top - originY, right: right - originX, bottom: bottom - originY };
  };
  const marks = new Map([...board().querySelectorAll(".town, .counter")].map((mark) => [mark, boxOf(mark)]));
  const frame = boxOf(board().querySelector(".frame"));
  const fonts = { town: fontOf(layer, "town"), force: fontOf(layer, "force") };
  const taken = [...marks.values()];
  const named = [...marks.keys()]
    .filter((mark) => mark.dataset.label)
    .sort((one, other) => rankOf(one) - rankOf(other));
  const labels = [];
  for (const mark of named) {
    const kind = mark.matches(".town") ? "town" : "force";
    const inHex = [...marks].filter(([other]) => other.dataset.at === mark.dataset.at).map(([, box]) => box);
    ruler.font = fonts[kind];
    const free = [marks.get(mark), union(inHex)]
      .flatMap((box) => [...spots(mark.dataset.label, box, SIDES[kind])])
      .find((spot) => holds(frame, spot) && !taken.some((box) => overlap(box, spot)));
    if (!free) continue;
    taken.push(free);
    const lines = free.lines.map((line, at) =>
      element("tspan", { x: free.x, y: free.top + LINE * (at + 1) - 1 }, line),
    );
    labels.push(element("text", { class: `${kind}-name ${mark.dataset.color ?? ""}` }, ...lines));
  }
  layer.setAttribute("transform", `scale(${1 / scale})`);
  layer.replaceChildren(...labels);
}

let isDue = false;

function drawSoon() {
  if (isDue) return;
  isDue = true;
  requestAnimationFrame(() => {
    isDue = false;
    drawLabels();
  });
}

document.addEventListener("board-zoomed", drawSoon);
document.fonts.addEventListener("loadingdone", drawSoon);
new ResizeObserver(drawSoon).observe(board().parentElement);
