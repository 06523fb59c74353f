// The trees, peaks and reeds on each terrain. One pattern covers 4 by 4 hexes, each a little different.

import { centerOf } from "./hexboard.js";
import { element, wobble } from "./sketch.js";

const TILE = 4;
// Each sign is a list of paths by class, around its own foot.
const SIGNS = {
  tree: { line: "M0 4v-4", body: "M-4 1a3.5 3.5 0 0 1-1-6a5 5 0 0 1 10 0a3.5 3.5 0 0 1-1 6z" },
  fir: { line: "M0 4v-3", body: "M-5.5 1l3-5h-1.5l4-8 4 8h-1.5l3 5z" },
  hill: { body: "M-11 3q5-11 11-11t11 11", shade: "M1-8q6 1 10 11h-6q0-7-4-11z" },
  peak: {
    body: "M-14 8l7-13 2 2 5-11 6 12 2-1 6 11",
    shade: "M0-14l6 12 2-1 6 11h-11l-2-8 1-5z",
    snow: "M0-14l-3.2 7 2.2-1 1.5 2 2.8-1.4z",
  },
  reeds: { line: "M-7 2h14M-3 5h7M0 2v-8M-2 2l-3-6M2 2l3-6" },
  pool: { pool: "M-7 0a7 2.5 0 0 0 14 0a7 2.5 0 0 0-14 0" },
  dune: { line: "M-10 2q6-1 10-6q3 5 10 6M-3 5h1M4 6h1" },
  palm: { line: "M0 5q2-5 0-10", body: "M0-5q-5-2-8 3q1-8 8-5q7-3 8 5q-3-5-8-3z" },
  frost: { line: "M0-4v8M-3.5-2l7 4M-3.5 2l7-4" },
  cave: { body: "M-13 7q2-16 13-16t13 16z", dark: "M-5 7v-4a5 5 0 0 1 10 0v4z" },
  house: { body: "M-5 4v-6l5-5 5 5v6z", shade: "M-5-2l5-5 5 5z" },
  wave: { line: "M-8 0q2-3 4 0t4 0 4 0 4 0" },
  grass: { line: "M0 1v-4M-2 1l-1.5-3M2 1l1.5-3" },
};
// Where signs stand in a hex, from the back to the front.
const SPOTS = {
  1: [[0, 0]],
  2: [
    [-6, -6],
    [6, 8],
  ],
  3: [
    [1, -9],
    [-9, 6],
    [9, 9],
  ],
  6: [
    [-6, -11],
    [8, -10],
    [-14, 2],
    [1, 1],
    [14, 5],
    [-3, 14],
  ],
};
const COVERS = {
  plains: { signs: ["grass", "", ""], count: 2, scatter: 8 },
  forest: { signs: ["tree", "tree", "fir"], count: 6, scatter: 2 },
  hills: { signs: ["hill"], count: 2, scatter: 3 },
  mountains: { signs: ["peak"], count: 2, scatter: 2.5 },
  swamp: { signs: ["reeds", "reeds", "pool"], count: 3, scatter: 2 },
  desert: { signs: ["dune"], count: 2, scatter: 3 },
  jungle: { signs: ["palm", "palm", "tree"], count: 6, scatter: 2 },
  tundra: { signs: ["frost", "grass"], count: 2, scatter: 5 },
  underground: { signs: ["cave"], count: 1, scatter: 3 },
  urban: { signs: ["house"], count: 6, scatter: 1 },
  water: { signs: ["wave", ""], count: 1, scatter: 9 },
};

function signsAt([column, row], { signs, count, scatter }) {
  const center = centerOf([column, row]);
  return SPOTS[count].flatMap(([x, y], spot) => {
    const chance = (salt) => wobble(column % TILE, row % TILE, 10 * spot + salt);
    const sign = SIGNS[signs[Math.round(500 * (chance(0) + 1)) % signs.length]] ?? {};
    const at = `${center.x + x + scatter * chance(1)} ${center.y + y + scatter * chance(2)}`;
    const transform = `translate(${at}) scale(${1 + 0.15 * chance(3)})`;
    return Object.entries(sign).map(([part, d]) => element("path", { class: part, d, transform }));
  });
}

export function drawSigns() {
  for (const pattern of document.querySelectorAll("pattern[data-letter]:not(:has(*))")) {
    pattern.append(element("rect", { x: -2, y: -2, width: 220, height: 190 }));
    // The hexes on the tile's edges are drawn on both sides of it.
    for (let row = 0; row <= TILE; row++)
      for (let column = 0; column <= TILE; column++)
        pattern.append(...signsAt([column, row], COVERS[pattern.classList[0]]));
  }
}
