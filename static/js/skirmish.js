// What pressing a hex means in a skirmish. The server works out every path and arc; this only picks and fills in.

import { frame, pointTo, redraw, shapeOf } from "./hexboard.js";

let selected = null;
let lastActive;

const onBoard = () => document.getElementById("marks");
const pieceAt = (label) => document.querySelector(`.piece[data-at="${label}"]:not(.down)`);
const partsOf = (key) => document.querySelectorAll(`[data-piece="${CSS.escape(key)}"]`);
const walls = () => document.querySelector("[data-walls][open] input");
const labelsIn = (input) => input.value.toUpperCase().match(/[^\s,;]+/g) ?? [];

function show() {
  if (!onBoard()) return;
  const active = document.querySelector(".piece.active");
  const turn = active && `${active.dataset.piece} ${active.dataset.at}`;
  // Nobody can pan the table's display.
  if (lastActive === undefined || document.body.matches(".display"))
    frame([...document.querySelectorAll(".piece:not(.down)")].map((piece) => piece.dataset.at));
  if (turn && turn !== lastActive) {
    selected = active.dataset.piece;
    pointTo(active.dataset.at);
  }
  lastActive = turn;
  selected = document.querySelector(".cast .fault")?.closest("[data-piece]").dataset.piece ?? selected;
  selected ??= document.querySelector(".cast [data-hex]")?.closest("[data-piece]").dataset.piece;
  for (const part of document.querySelectorAll("[data-piece]")) {
    part.classList.toggle("selected", part.dataset.piece === selected);
    part.querySelector(".who-is")?.setAttribute("aria-pressed", part.dataset.piece === selected);
  }
  document.getElementById("hexes").classList.toggle("walling", Boolean(walls()));
  document.getElementById("marks").setAttribute("d", walls() ? labelsIn(walls()).map(shapeOf).join("") : "");
  redraw();
}

function fill(input, label) {
  if (!input || input.value === label) return;
  input.value = label;
  input.dispatchEvent(new Event("change", { bubbles: true }));
}

function press(label) {
  const [piece, active] = [pieceAt(label), document.querySelector(".piece.active")];
  const aim = document.querySelector(".deed [data-hex]");
  if (walls()) {
    const blocked = new Set(labelsIn(walls()));
    if (!blocked.delete(label)) blocked.add(label);
    walls().value = [...blocked].join(" ");
  } else if (piece) {
    selected = piece.dataset.piece;
    if (piece === active) fill(aim, "");
    else if (piece.dataset.side !== active?.dataset.side) fill(aim, label);
  } else {
    const placing = selected && [...partsOf(selected)].map((part) => part.querySelector("[data-hex]")).find(Boolean);
    fill(placing ?? aim, label);
  }
  show();
}

function say({ detail: label }) {
  document.getElementById("cursor-says").value = [label, pieceAt(label)?.querySelector("title").textContent]
    .filter(Boolean)
    .join(" · ");
}

document.addEventListener("hex-pointed", (event) => onBoard() && say(event));
document.addEventListener("hex-pressed", (event) => {
  if (!onBoard()) return;
  say(event);
  press(event.detail);
});
document.addEventListener("click", ({ target }) => {
  const key = target.closest(".who-is")?.closest("[data-piece]").dataset.piece;
  if (!key) return;
  selected = key;
  pointTo(document.getElementById(`piece-${key}`).dataset.at);
  show();
});
// While hexes are being blocked, Apply stands in for the main button, which is hidden.
document.addEventListener(
  "keydown",
  (event) => {
    if (event.key !== "Enter" || !walls() || event.target.matches("a, button, summary, dialog *")) return;
    event.preventDefault();
    event.stopPropagation();
    if (!event.repeat) walls().closest("[data-walls]").querySelector("button").click();
  },
  true,
);

for (const type of ["morphed", "htmx:afterSettle", "input", "toggle"]) document.addEventListener(type, show, true);
show();
