// Rivers and roads as smooth curves. A curve crosses each edge between two hexes at a gate, which both of them share.

import { centerOf } from "./hexboard.js";
import { around, extent, halfway, indexOf, isOnMap, neighbors, Paths, patchOf, wobble, xy } from "./sketch.js";

const HANDLE = 17;
const WINDING = { river: { shift: 8, turn: 0.75 }, road: { shift: 3, turn: 0.15 } };

const hexesOf = (layer) =>
  [...layer.matchAll(/[^.]/g)].map(({ index }) => [index % extent.width, Math.floor(index / extent.width)]);

// List the pairs of hexes to join. Where three touch, only as many are joined as it takes to connect them.
function linksOf(layer) {
  const has = (hex) => isOnMap(hex) && layer[indexOf(hex)] !== ".";
  const links = [];
  const crowded = [];
  for (const hex of hexesOf(layer)) {
    const others = around(hex);
    for (const side of [0, 1, 2].filter((each) => has(others[each]))) {
      const other = others[side];
      const letter = [layer[indexOf(hex)], layer[indexOf(other)]].sort()[0];
      const straightness = has(others[side + 3]) + has(around(other)[side]);
      const isInTriangle = has(others[side + 1]) || has(others[(side + 5) % 6]);
      (isInTriangle ? crowded : links).push({ ends: [hex, other], letter, straightness });
    }
  }
  const groups = new Map();
  const groupOf = (hex) => {
    const passed = [indexOf(hex)];
    while (groups.has(passed.at(-1))) passed.push(groups.get(passed.at(-1)));
    const root = passed.pop();
    for (const each of passed) groups.set(each, root);
    return root;
  };
  crowded.sort((one, other) => other.letter.localeCompare(one.letter) || other.straightness - one.straightness);
  for (const link of crowded) {
    const [one, other] = link.ends.map(groupOf);
    if (one === other) continue;
    groups.set(one, other);
    links.push(link);
  }
  return links;
}

// Give each hex an arm for each of its links: the gate, and the handle that sets the curve's direction there.
function armsOf(links, { shift, turn }) {
  const arms = new Map();
  for (const link of links) {
    const [from, to] = link.ends.map(centerOf);
    const middle = halfway(from, to);
    const along = Math.atan2(to.y - from.y, to.x - from.x);
    const [aside, bend] = [2, 3].map((salt) => wobble(2 * middle.x, 2 * middle.y, salt));
    const gate = { x: middle.x - shift * aside * Math.sin(along), y: middle.y + shift * aside * Math.cos(along) };
    const angle = along + turn * Math.sign(bend) * (0.4 + 0.6 * Math.abs(bend));
    link.arms = [-HANDLE, HANDLE].map((reach) => ({
      gate,
      handle: { x: gate.x + reach * Math.cos(angle), y: gate.y + reach * Math.sin(angle) },
    }));
    link.ends.forEach((hex, end) => {
      if (!arms.has(`${hex}`)) arms.set(`${hex}`, { center: centerOf(hex), own: [] });
      arms.get(`${hex}`).own.push(link.arms[end]);
    });
  }
  return arms;
}

// Run one curve through a hex between its two farthest gates. Any other arm joins that curve at its middle.
function meet({ center, own }) {
  const apart = ([one, other]) => Math.hypot(one.gate.x - other.gate.x, one.gate.y - other.gate.y);
  const pairs = own.flatMap((one, at) => own.slice(at + 1).map((other) => [one, other]));
  const [through = []] = pairs.sort((one, other) => apart(other) - apart(one));
  const hub = through.length ? halfway(through[0].handle, through[1].handle) : center;
  for (const arm of own)
    arm.curve = [halfway(arm.gate, arm.handle), halfway(halfway(arm.gate, arm.handle), halfway(arm.handle, hub))];
  const junction = through.length ? halfway(through[0].curve[1], through[1].curve[1]) : center;
  for (const arm of own) arm.junction = junction;
}

function curves(layer, links, winding, classOf) {
  const paths = new Paths();
  const arms = armsOf(links, winding);
  for (const each of arms.values()) meet(each);
  for (const link of links) {
    const [one, other] = link.arms;
    const into = [one.curve[1], one.curve[0], one.gate].map(xy).join(" ");
    const onward = [...other.curve, other.junction].map(xy).join(" ");
    paths.add(classOf(link, arms), patchOf(link.ends[0]), `M${xy(one.junction)}C${into}C${onward}`);
  }
  for (const hex of hexesOf(layer).filter((each) => !arms.has(`${each}`))) {
    const stub = `M${xy(centerOf(hex))}m-12 0q6-6 12 0t12 0`;
    paths.add(classOf({ ends: [], letter: layer[indexOf(hex)] }), patchOf(hex), stub);
  }
  return paths;
}

// Link a river to the water beside its end, or else to the land beyond the map's edge.
function outlets(layer, terrain, links) {
  const waterBy = (hex) => neighbors(hex).find((each) => terrain[indexOf(each)] === "w");
  const degrees = new Map();
  for (const hex of links.flatMap(({ ends }) => ends)) degrees.set(`${hex}`, (degrees.get(`${hex}`) ?? 0) + 1);
  return hexesOf(layer).flatMap((hex) => {
    const isEnd = (degrees.get(`${hex}`) ?? 0) < 2;
    const followsShore = neighbors(hex).some((each) => layer[indexOf(each)] !== "." && waterBy(each));
    const outlet = ((isEnd || !followsShore) && waterBy(hex)) || (isEnd && around(hex).find((each) => !isOnMap(each)));
    return outlet ? [{ ends: [hex, outlet], isOutlet: true }] : [];
  });
}

export function riverPaths(layer, terrain) {
  const links = linksOf(layer);
  const isSpring = ({ ends, isOutlet }, arms) => !isOutlet && ends.some((hex) => arms.get(`${hex}`).own.length < 2);
  const classOf = (link, arms) => (isSpring(link, arms) ? "spring" : "stream");
  return curves(layer, [...links, ...outlets(layer, terrain, links)], WINDING.river, classOf);
}

export const roadPaths = (layer) => curves(layer, linksOf(layer), WINDING.road, ({ letter }) => `road-${letter}`);
