// Painting the map. The layers are hidden fields, so nothing is stored until the form is saved.

import { describe, drawGround, placePicture } from "./ground.js";
import { hexOf, recall } from "./hexboard.js";
import { indexOf, neighbors } from "./sketch.js";

const NAMES = ["terrain", "roads", "rivers", "towns"];
const form = document.getElementById("painter");
const strokes = [];
let isNewStroke = true;
let isDue = false;

const stored = () => Object.fromEntries(NAMES.map((name) => [name, form.elements[name].value]));
const layers = () => ({ ...stored(), towns: JSON.parse(form.elements.towns.value) });

function coloredTowns() {
  const settlements = [...document.getElementById("settlements").options];
  const colorOf = ({ name, settlement }) =>
    (
      settlements.find(({ dataset }) => dataset.key === settlement) ??
      settlements.find(({ value }) => value.toLowerCase() === name.toLowerCase())
    )?.dataset.color;
  return Object.fromEntries(
    Object.entries(layers().towns).map(([at, town]) => [at, { ...town, color: colorOf(town) }]),
  );
}

function show() {
  if (isDue) return;
  isDue = true;
  requestAnimationFrame(() => {
    isDue = false;
    const { brush, picture_width: scale, picture_x: x, picture_y: y } = form.elements;
    document.getElementById("hexes").toggleAttribute("data-brush", /^(terrain|r)/.test(brush.value));
    document.getElementById("unpaint").disabled = !strokes.length;
    drawGround({ ...layers(), towns: coloredTowns() });
    placePicture({ scale: scale.value, x: x.value, y: y.value });
  });
}

function covered(hex, letters) {
  const reach = document.getElementById("reach").value;
  if (reach !== "fill") return reach === "1" ? [hex, ...neighbors(hex)] : [hex];
  const found = new Map([[indexOf(hex), hex]]);
  for (const here of found.values()) {
    for (const there of neighbors(here))
      if (letters[indexOf(there)] === letters[indexOf(hex)]) found.set(indexOf(there), there);
  }
  return [...found.values()];
}

function withTown(label, adds) {
  const [towns, input] = [layers().towns, document.getElementById("town")];
  const name = input.value.trim();
  const settlement = [...input.list.options].find((option) => option.value === name)?.dataset.key;
  if (adds && !name) input.reportValidity();
  if (!adds) delete towns[label];
  else if (name) {
    // A settlement of the campaign is in one place only.
    for (const [other, town] of Object.entries(towns))
      if (settlement && town.settlement === settlement) delete towns[other];
    towns[label] = { name, settlement };
  }
  return JSON.stringify(towns);
}

function withLetter(layer, label, letter) {
  const [letters, hex] = [[...form.elements[layer].value], hexOf(label)];
  for (const each of layer === "terrain" ? covered(hex, letters) : [hex]) letters[indexOf(each)] = letter;
  return letters.join("");
}

function paint({ detail: label }) {
  const [layer, letter] = form.elements.brush.value.split(" ");
  const painted = layer && (layer === "towns" ? withTown(label, letter === "+") : withLetter(layer, label, letter));
  if (!layer || painted === form.elements[layer].value) return;
  if (isNewStroke) strokes.push(stored());
  isNewStroke = false;
  form.elements[layer].value = painted;
  describe(label, layers());
  show();
}

recall();
show();
for (const type of ["hex-pressed", "hex-brushed"]) form.addEventListener(type, paint);
for (const type of ["pointerdown", "keydown"]) form.addEventListener(type, () => (isNewStroke = true));
form.addEventListener("hex-pointed", ({ detail }) => describe(detail, layers()));
form.addEventListener("input", show);
form.addEventListener(
  "keydown",
  (event) => event.key === "Enter" && event.target.id === "town" && event.preventDefault(),
);
form.addEventListener("submit", () => (strokes.length = 0));
document.getElementById("unpaint").addEventListener("click", () => {
  for (const [name, value] of Object.entries(strokes.pop() ?? {})) form.elements[name].value = value;
  show();
});
addEventListener("beforeunload", (event) => strokes.length && event.preventDefault());
