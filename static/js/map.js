// What pressing a hex means on the map. The order being written is kept in the address, and the server draws its route.

import { describe, drawGround, pageLayers, placePicture } from "./ground.js";
import { frame, isInSight, pointTo, recall, redraw } from "./hexboard.js";
import { refresh } from "./live.js";
import { onStackMenuClosed, placeStackMenu } from "./stack-menu.js";

const theater = () => document.getElementById("theater");
const order = () => document.querySelector("[data-order]");
const asked = () => new URLSearchParams(location.search);
const kept = (...names) => [...asked()].filter(([name]) => names.includes(name));
let aimed = "to";
let shownOrder;
let picksByKeyboard = false;
let picksByTicking = false;
let pointer = null;

function ask(parameters) {
  history.replaceState(null, "", `?${new URLSearchParams(parameters)}`);
  refresh();
}

const naming = (forces) => forces.map((force) => ["force", force]);

function select(forces) {
  aimed = "to";
  picksByTicking = false;
  ask(naming(forces));
}

// The address holds the selection, since the page may not yet show the last tick, and the list may be on another page.
function tick(boxes) {
  const forces = new Set(asked().getAll("force"));
  for (const { checked, value } of boxes) forces[checked ? "add" : "delete"](value);
  aimed = "to";
  picksByTicking = true;
  ask([...naming([...forces]), ...kept("q", "page", ...(forces.size ? ["to"] : []))]);
}

function askForPlan() {
  const typed = [...new FormData(order())].filter(([name]) => !["csrfmiddlewaretoken", "force"].includes(name));
  ask([...kept("force", "q", "page"), ...typed]);
}

// A counter can stand out of its hex: beside a town, along a road, or when the map is seen from far out.
function hexUnderPointer() {
  const isUnder = (counter) => {
    const { left, right, top, bottom } = counter.getBoundingClientRect();
    return pointer.x > left && pointer.x < right && pointer.y > top && pointer.y < bottom;
  };
  return pointer && [...document.querySelectorAll(".counter:not(.sighting)")].findLast(isUnder)?.dataset.at;
}

function pick(label) {
  const there = [...document.querySelectorAll(`.counter:not(.sighting)[data-at="${label}"]`)];
  if (there.length > 1) ask([...kept("as"), ["stack", label]]);
  else if (order()) select([]);
  else if (there[0]?.dataset.force) select([there[0].dataset.force]);
  else if (asked().has("stack")) ask(kept("as"));
}

function press(label) {
  const form = order();
  if (!form) return pick(hexUnderPointer() ?? label);
  if (form.dataset.from === label) return pick(label);
  const input = form.elements[aimed];
  input.value = aimed === "via" ? `${input.value} ${label}`.trim() : label;
  askForPlan();
}

function show() {
  const form = order();
  const isNew = form && form.id !== shownOrder && !picksByTicking;
  if (isNew && form.dataset.from) pointTo(form.dataset.from);
  redraw();
  drawGround(pageLayers());
  placePicture();
  placeStackMenu();
  if (isNew) {
    if (picksByKeyboard) form.elements.deed.focus();
    // On a phone, the list is far below the map.
    theater().querySelector(".atlas").scrollIntoView();
    form.parentElement.scrollTop = 0;
    form.querySelector(".fault, .error")?.scrollIntoView({ block: "center" });
  }
  shownOrder = form?.id;
  picksByKeyboard &&= !form;
}

// The map opens where it was left, unless a force that the viewer commands has since marched out of that view.
function reopen() {
  const key = `forces ${document.getElementById("hexes").dataset.remember}`;
  const before = JSON.parse(sessionStorage.getItem(key)) ?? {};
  const own = Object.fromEntries(
    [...document.querySelectorAll("[data-force]")].map(({ dataset }) => [dataset.force, dataset.at]),
  );
  sessionStorage.setItem(key, JSON.stringify(own));
  if (!recall()) frame([...document.querySelectorAll(".counter")].map((piece) => piece.dataset.at));
  else if (Object.entries(own).some(([force, at]) => at !== before[force] && !isInSight(at))) frame(Object.values(own));
}

reopen();
show();
onStackMenuClosed(() => ask(kept("as")));
document.addEventListener("pointerdown", ({ clientX, clientY }) => (pointer = { x: clientX, y: clientY }));
document.addEventListener("keydown", () => (pointer = null), { capture: true });
document.addEventListener("morphed", show);
document.addEventListener("hex-pointed", ({ detail }) => describe(detail, pageLayers()));
document.addEventListener("hex-pressed", ({ detail }) => {
  describe(detail, pageLayers());
  press(detail);
});
document.addEventListener("focusin", ({ target }) => {
  if (target.matches("[data-hex]")) aimed = target.name;
});
document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-tick]")) tick([target]);
  else if (target.closest("[data-order]")) askForPlan();
});
document.addEventListener("click", (event) => {
  const { target } = event;
  if (target.matches("[data-tick-all]")) {
    const boxes = [...target.parentElement.nextElementSibling.querySelectorAll("[data-tick]")];
    for (const box of boxes) box.checked = true;
    tick(boxes);
  } else if (target.matches("[data-select]")) {
    event.preventDefault();
    picksByKeyboard = !event.detail;
    select(target.dataset.select.split(" ").filter(Boolean));
  }
});
