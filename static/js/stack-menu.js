// The list that opens over a hex with several forces in it.

import { centerOf, hexOf } from "./hexboard.js";

const MARGIN = 4;
const BESIDE = 30;
const menu = () => document.querySelector("[data-stack]");
let shown;

// Put the list beside its hex, within the map's pane, and give it the focus when it has just opened.
export function placeStackMenu() {
  const list = menu();
  if (list) {
    const { x, y } = centerOf(hexOf(list.dataset.stack));
    const at = new DOMPoint(x, y).matrixTransform(document.getElementById("hexes").getScreenCTM());
    const pane = list.parentElement.getBoundingClientRect();
    const fit = (start, room) => `${Math.max(MARGIN, Math.min(start, room - MARGIN))}px`;
    const fitsOnRight = at.x + BESIDE + list.offsetWidth < pane.right;
    const left = fitsOnRight ? at.x + BESIDE : at.x - BESIDE - list.offsetWidth;
    list.style.left = fit(left - pane.left, pane.width - list.offsetWidth);
    list.style.top = fit(at.y - pane.top - BESIDE, pane.height - list.offsetHeight);
    if (list.id !== shown) (list.querySelector("a") ?? list).focus({ preventScroll: true });
  }
  shown = list?.id;
}

export function onStackMenuClosed(close) {
  const leave = () => {
    document.getElementById("hexes").focus({ preventScroll: true });
    close();
  };
  document.addEventListener("keydown", ({ key }) => key === "Escape" && menu() && leave());
  document.addEventListener("click", ({ target }) => target.matches("[data-close-stack]") && leave());
}
