// Draws a map's ground from its layers. A few long paths, cut into patches, keep 10,000 hexes smooth to pan.

import { centerOf, hexOf } from "./hexboard.js";

const PATCH = 12;
const SIGNS = {
  forest: "M-9 7l5-13 5 13zM1 4l5-13 5 13z",
  hills: "M-14 5q7-13 14 0M0 1q7-13 14 0",
  mountains: "M-14 8l9-18 7 13 4-7 8 12",
  swamp: "M-11 6h22M-6 6l-3-9M0 6v-12M6 6l3-9",
  desert: "M-10 4h2M-1-4h2M8 4h2",
  jungle: "M0 10v-14M-10-3q5-7 10-1 5-6 10 1",
  tundra: "M0-7v14M-6-4l12 8M-6 4l12-8",
  underground: "M-9 7v-5a9 9 0 0 1 18 0v5",
  urban: "M-11 7v-9h8v9zM1 7v-14h9v14z",
  water: "M-12 0q4-5 8 0t8 0 8 0",
};

let extent = [0, 0];
const terrainOf = (letter) => document.querySelector(`pattern[data-letter="${letter}"]`);
export const indexOf = ([column, row]) => row * extent[0] + column;

export function neighbors([column, row]) {
  const [width, height] = extent;
  const shift = row % 2;
  const around = [
    [column + 1, row],
    [column + shift, row + 1],
    [column + shift - 1, row + 1],
    [column - 1, row],
    [column + shift, row - 1],
    [column + shift - 1, row - 1],
  ];
  return around.filter(([x, y]) => x >= 0 && y >= 0 && x < width && y < height);
}

function element(name, attributes, text = "") {
  const made = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [attribute, value] of Object.entries(attributes)) made.setAttribute(attribute, value);
  made.textContent = text;
  return made;
}

// Paths by their class, and then by their patch, which a browser skips when it is out of sight.
class Paths extends Map {
  add(kind, [column, row], piece) {
    const key = `${kind}|${Math.floor(column / PATCH)} ${Math.floor(row / PATCH)}`;
    this.set(key, (this.get(key) ?? "") + piece);
  }

  elements() {
    return [...this]
      .sort(([one], [other]) => (one < other ? -1 : 1))
      .map(([key, d]) => element("path", { class: key.split("|")[0], d }));
  }
}

function drawTerrain(terrain) {
  const [[width, height], paths] = [extent, new Paths()];
  const names = Object.fromEntries([...new Set(terrain)].map((letter) => [letter, terrainOf(letter)?.classList[0]]));
  for (let row = 0; row < height; row++) {
    for (let column = 0, run; column < width; column += run) {
      const letter = terrain[row * width + column];
      for (run = 1; (column + run) % PATCH && column + run < width && terrain[row * width + column + run] === letter; )
        run++;
      const { x, y } = centerOf([column, row]);
      if (letter !== ".")
        paths.add(
          `terrain ${names[letter]}`,
          [column, row],
          `M${x - 26} ${y - 15}${"l26-15 26 15".repeat(run)}v30${"l-26 15-26-15".repeat(run)}z`,
        );
    }
  }
  document.getElementById("ground").replaceChildren(...paths.elements());
}

function drawWays({ roads, rivers, towns }) {
  const [[width], paths] = [extent, new Paths()];
  for (const [layer, kindOf] of [
    [rivers, () => "river"],
    [roads, (letter) => `road road-${letter}`],
  ]) {
    for (const { index } of layer.matchAll(/[^.]/g)) {
      const hex = [index % width, Math.floor(index / width)];
      const from = centerOf(hex);
      const joined = neighbors(hex).filter(([column, row]) => layer[row * width + column] !== ".");
      for (const other of joined.length ? joined : [hex]) {
        const there = other[1] * width + other[0];
        const to = centerOf(other);
        if (there >= index)
          paths.add(kindOf([layer[index], layer[there]].sort()[0]), hex, `M${from.x} ${from.y}L${to.x} ${to.y}`);
      }
    }
  }
  const places = Object.entries(towns).map(([label, { name }]) => ({ name, ...centerOf(hexOf(label)) }));
  const houses = places.map(({ x, y }) => element("path", { class: "town", d: `M${x - 9} ${y + 8}v-11l9-8 9 8v11z` }));
  document.getElementById("ways").replaceChildren(...paths.elements(), ...houses);
  // In a layer above the counters, which would hide them.
  document
    .getElementById("town-names")
    .replaceChildren(...places.map(({ name, x, y }) => element("text", { class: "town-name", x, y: y - 19 }, name)));
}

function drawSigns() {
  for (const pattern of document.querySelectorAll("pattern[data-letter]:not(:has(*))")) {
    const signs = ["26 22", "0 67", "52 67"].map((at) =>
      element("path", { d: SIGNS[pattern.classList[0]] ?? "", transform: `translate(${at})` }),
    );
    pattern.append(element("rect", { width: 52, height: 90 }), ...signs);
  }
}

let drawn = {};

export function drawGround(layers) {
  extent = ["width", "height"].map((name) => Number(document.getElementById("hexes").dataset[name]));
  const ways = JSON.stringify([extent, layers.roads, layers.rivers, layers.towns]);
  const terrain = `${extent} ${layers.terrain}`;
  drawSigns();
  if (drawn.terrain !== terrain) drawTerrain(layers.terrain);
  if (drawn.ways !== ways) drawWays(layers);
  drawn = { terrain, ways };
}

export function placePicture({ scale, x, y } = document.getElementById("picture")?.dataset ?? {}) {
  const width = 52 * scale || 0;
  const box = { x: Number(x) - 26 || 0, y: Number(y) - 30 || 0, width, height: 10 * width };
  for (const [name, value] of Object.entries(box)) document.getElementById("picture")?.setAttribute(name, value);
}

// What is in a hex, under the map and for a screen reader.
export function describe(label, { terrain, roads, rivers, towns }) {
  const [output, index] = [document.getElementById("cursor-says"), indexOf(hexOf(label))];
  const there = [...document.querySelectorAll(`.counter[data-at="${label}"] title`)].map((title) => title.textContent);
  const ways = [output.dataset.roads.split("|")[roads[index] - 1], rivers[index] !== "." && output.dataset.river];
  output.value = [label, towns[label]?.name, terrainOf(terrain[index])?.dataset.name, ...ways, ...there]
    .filter(Boolean)
    .join(" · ");
}
