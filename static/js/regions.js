// The rounded, uneven outlines of stretches of terrain.

import { centerOf } from "./hexboard.js";
import { around, extent, halfway, indexOf, Paths, patchOf, wobble, xy } from "./sketch.js";

const UNEVENNESS = 6;
// Each consecutive pair bounds the edge toward one of the hexes that `around` lists.
const CORNERS = [
  [26, -15],
  [26, 15],
  [0, 30],
  [-26, 15],
  [-26, -15],
  [0, -30],
  [26, -15],
];

const clamp = (value, size) => Math.min(size - 1, Math.max(0, value));
const keyOf = (x, y) => (x + 512) * 8192 + y + 512;
const shaken = (x, y) => ({ x: x + UNEVENNESS * wobble(x, y), y: y + UNEVENNESS * wobble(x, y, 1) });

function outline(hexes) {
  const edges = new Map();
  for (const hex of hexes.values()) {
    const { x, y } = centerOf(hex);
    around(hex).forEach((other, side) => {
      if (hexes.has(keyOf(...other))) return;
      const [from, to] = [CORNERS[side], CORNERS[side + 1]];
      edges.set(keyOf(x + from[0], y + from[1]), [x + to[0], y + to[1]]);
    });
  }
  let path = "";
  for (let key of edges.keys()) {
    const loop = [];
    while (edges.has(key)) {
      const corner = edges.get(key);
      edges.delete(key);
      loop.push(shaken(...corner));
      key = keyOf(...corner);
    }
    const curves = loop.map((corner, at) => `Q${xy(corner)} ${xy(halfway(corner, loop[(at + 1) % loop.length]))}`);
    path += `M${xy(halfway(loop.at(-1), loop[0]))}${curves.join("")}z`;
  }
  return path;
}

// Outline the hexes of a layer by the class that `classOf` gives their letter. A letter with no class is left out.
export function regions(layer, classOf) {
  const letterAt = ([column, row]) => layer[indexOf([clamp(column, extent.width), clamp(row, extent.height)])];
  const patches = new Map();
  for (let row = 0; row < extent.height; row++) {
    for (let column = 0; column < extent.width; column++) {
      const hex = [column, row];
      const letter = letterAt(hex);
      if (!classOf(letter)) continue;
      const key = `${classOf(letter)}|${patchOf(hex)}`;
      if (!patches.has(key)) patches.set(key, new Map());
      // A patch takes in the hexes around it, so that it leaves no seam, and runs on under the map's frame.
      for (const each of [hex, ...around(hex)])
        if (letterAt(each) === letter) patches.get(key).set(keyOf(...each), each);
    }
  }
  const paths = new Paths();
  for (const [key, hexes] of patches) paths.add(...key.split("|"), outline(hexes));
  return paths;
}
