// What pressing a hex means on the map. The order being written is kept in the address, and the server draws its route.

import { describe, drawGround, placePicture } from "./ground.js";
import { frame, isInSight, pointTo, recall, redraw } from "./hexboard.js";
import { refresh } from "./live.js";

const theater = () => document.getElementById("theater");
const order = () => document.querySelector("[data-order]");
const layers = () => ({ ...theater().dataset, towns: JSON.parse(theater().dataset.towns) });
let aimed = "to";
let shownOrder;
let picksByKeyboard = false;

function ask(parameters) {
  history.replaceState(null, "", `?${new URLSearchParams(parameters)}`);
  refresh();
}

function select(force) {
  aimed = "to";
  ask(force ? { force } : {});
}

const askForPlan = () => ask([...new FormData(order())].filter(([name]) => name !== "csrfmiddlewaretoken"));

function press(label) {
  const there = [...document.querySelectorAll(`[data-force][data-at="${label}"]`)].map((piece) => piece.dataset.force);
  const form = order();
  if (!form) return there.length && select(there[0]);
  if (form.dataset.from === label) return select(there[there.indexOf(form.elements.force.value) + 1]);
  const input = form.elements[aimed];
  input.value = aimed === "via" ? `${input.value} ${label}`.trim() : label;
  askForPlan();
}

function show() {
  drawGround(layers());
  placePicture();
  redraw();
  const form = order();
  if (form && form.id !== shownOrder) {
    if (form.dataset.from) pointTo(form.dataset.from);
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
document.addEventListener("morphed", show);
document.addEventListener("hex-pointed", ({ detail }) => describe(detail, layers()));
document.addEventListener("hex-pressed", ({ detail }) => {
  describe(detail, layers());
  press(detail);
});
document.addEventListener("focusin", ({ target }) => {
  if (target.matches("[data-hex]")) aimed = target.name;
});
document.addEventListener("change", ({ target }) => target.closest("[data-order]") && askForPlan());
document.addEventListener("click", (event) => {
  if (!event.target.matches("[data-select]")) return;
  event.preventDefault();
  picksByKeyboard = !event.detail;
  select(event.target.dataset.select);
});
