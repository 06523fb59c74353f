// Draws the map's layers, each into its own group of `board.html`, and only when what it shows has changed.

import { centerOf, hexOf } from "./hexboard.js";
import { drawLabels } from "./labels.js";
import { regions } from "./regions.js";
import { drawSigns } from "./signs.js";
import { element, extent, indexOf, xy } from "./sketch.js";
import { riverPaths, roadPaths } from "./ways.js";

const CASTLE = {
  walls: "M-14 10v-17h2.7v2.5h2.6v-2.5h2.7v6h1.5v-9l4.5-6 4.5 6v9h1.5v-6h2.7v2.5h2.6v-2.5h2.7v17z",
  door: "M-3 10v-4a3 3 0 0 1 6 0v4zM-1-7h2v4h-2z",
};
const VILLAGE = {
  walls: "M-13 8v-8h9v8zM4 8v-7h9v7zM-4 9v-15h8v15z",
  roofs: "M-14.5 0l6-6 5 6zM3.5 1l5-6 6 6zM-5.5-6l5.5-8 5.5 8z",
};

const terrainOf = (letter) => document.querySelector(`pattern[data-letter="${letter}"]`);

function land({ terrain }) {
  const names = Object.fromEntries([...new Set(terrain)].map((letter) => [letter, terrainOf(letter)?.classList[0]]));
  return regions(terrain, (letter) => !".w".includes(letter) && names[letter]).elements("terrain");
}

// All the banks go under all the water, so that a river opens into the sea.
function waters({ water, rivers }) {
  const seas = regions(water, (letter) => letter === "w" && "water");
  const streams = riverPaths(rivers, water);
  return [
    ...seas.elements("beach"),
    ...seas.elements("shore"),
    ...streams.elements("bank"),
    ...seas.elements("terrain"),
    ...streams.elements("river"),
  ];
}

function roads(layers) {
  const paths = roadPaths(layers.roads);
  return [...paths.elements("verge"), ...paths.elements("road")];
}

function towns(layers) {
  return Object.entries(layers.towns).map(([label, { name, color = "" }]) => {
    const parts = Object.entries(color ? CASTLE : VILLAGE).map(([part, d]) => element("path", { class: part, d }));
    const attributes = {
      class: color ? `town held ${color}` : "town",
      transform: `translate(${xy(centerOf(hexOf(label)))})`,
      "data-at": label,
      "data-label": name,
      "data-color": color,
    };
    return element("g", attributes, element("g", { class: "grows" }, ...parts));
  });
}

const LAYERS = [
  { id: "ground", reads: ["terrain"], draw: land },
  { id: "waters", reads: ["water", "rivers"], draw: waters },
  { id: "roads", reads: ["roads"], draw: roads },
  { id: "town-signs", reads: ["towns"], draw: towns },
];
const drawn = {};

export function drawGround(stored) {
  // The water is kept apart, so that painting a forest does not draw every river again.
  const layers = { ...stored, water: stored.terrain.replace(/[^w]/g, ".") };
  const { width, height } = document.getElementById("hexes").dataset;
  Object.assign(extent, { width: Number(width), height: Number(height) });
  drawSigns();
  for (const { id, reads, draw } of LAYERS) {
    const source = JSON.stringify([extent, ...reads.map((name) => layers[name])]);
    if (drawn[id] !== source) document.getElementById(id).replaceChildren(...draw(layers));
    drawn[id] = source;
  }
  for (const town of document.querySelectorAll(".town"))
    town.classList.toggle("garrisoned", Boolean(document.querySelector(`.counter[data-at="${town.dataset.at}"]`)));
  drawLabels();
}

export function pageLayers() {
  const { dataset } = document.getElementById("theater");
  return { ...dataset, towns: JSON.parse(dataset.towns) };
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
  output.value = [
    label,
    towns[label]?.name,
    towns[label]?.holder,
    terrainOf(terrain[index])?.dataset.name,
    ...ways,
    ...there,
  ]
    .filter(Boolean)
    .join(" · ");
}
