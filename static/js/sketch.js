// What the map's layers share: the grid's extent, SVG elements, and irregularities that are the same at every visit.

const PATCH = 12;

export const extent = { width: 0, height: 0 };
export const indexOf = ([column, row]) => row * extent.width + column;
export const isOnMap = ([column, row]) => column >= 0 && row >= 0 && column < extent.width && row < extent.height;
export const patchOf = ([column, row]) => `${Math.floor(column / PATCH)} ${Math.floor(row / PATCH)}`;
export const xy = ({ x, y }) => `${Math.round(x * 10) / 10} ${Math.round(y * 10) / 10}`;
export const halfway = (one, other) => ({ x: (one.x + other.x) / 2, y: (one.y + other.y) / 2 });

// The six hexes around one, clockwise from the east, whether or not they are on the map.
export function around([column, row]) {
  const shift = row & 1;
  return [
    [column + 1, row],
    [column + shift, row + 1],
    [column + shift - 1, row + 1],
    [column - 1, row],
    [column + shift - 1, row - 1],
    [column + shift, row - 1],
  ];
}

export const neighbors = (hex) => around(hex).filter(isOnMap);

// A number from -1 to 1 that depends only on these whole numbers.
export function wobble(x, y, salt = 0) {
  let mixed = Math.imul(x, 374761393) + Math.imul(y, 668265263) + Math.imul(salt + 1, 1442695041);
  mixed = Math.imul(mixed ^ (mixed >>> 13), 1274126177);
  return ((mixed ^ (mixed >>> 16)) & 1023) / 511.5 - 1;
}

export function element(name, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [attribute, value] of Object.entries(attributes)) made.setAttribute(attribute, value);
  made.append(...children);
  return made;
}

// Long paths, one for each class in each patch. A browser skips a patch that is out of sight.
export class Paths extends Map {
  add(kind, patch, piece) {
    const key = `${kind}|${patch}`;
    this.set(key, (this.get(key) ?? "") + piece);
  }

  elements(...moreClasses) {
    return [...this]
      .sort(([one], [other]) => (one < other ? -1 : 1))
      .map(([key, d]) => element("path", { class: [...moreClasses, key.split("|")[0]].join(" "), d }));
  }
}
