// A district's grid: dragging a building onto it, and arrow keys between its lots. A press alone needs no script.

const SIDE = 6;
const STEPS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -SIDE, ArrowDown: SIDE };

let dragged = null;
let shown = selected();

function selected() {
  return document.getElementById("selection")?.dataset.selected;
}

// A lot may lie under a building, which a cistern or a spring can share.
const placeAt = ({ clientX, clientY }) =>
  document.elementsFromPoint(clientX, clientY).find((each) => each.matches("[data-lot], [data-border]"));

function aimAt(place) {
  for (const former of document.querySelectorAll(".aimed-at")) former.classList.remove("aimed-at");
  place?.classList.add("aimed-at");
}

document.addEventListener("dragstart", ({ target }) => {
  dragged = target.closest?.("[data-drag]")?.dataset.drag;
});
document.addEventListener("dragend", () => aimAt(null));
document.addEventListener("dragover", (event) => {
  const place = dragged && placeAt(event);
  aimAt(place || null);
  if (place) event.preventDefault();
});
document.addEventListener("drop", (event) => {
  const place = dragged && placeAt(event);
  if (!place) return;
  event.preventDefault();
  const { lot, border } = place.dataset;
  const district = Number(place.closest("[data-district]").dataset.district);
  const upright = new URLSearchParams(location.search).has("upright");
  const site = border ? { district, border } : { district, lot: Number(lot), upright };
  const button = document.getElementById("dropped");
  button.value = JSON.stringify({ ...JSON.parse(dragged), site });
  dragged = null;
  button.click();
});

document.addEventListener("keydown", (event) => {
  const step = STEPS[event.key];
  if (!step || !event.target.matches("button[data-lot]")) return;
  event.preventDefault();
  for (let lot = Number(event.target.dataset.lot) + step; lot >= 0 && lot < SIDE * SIDE; lot += step) {
    const next = document.querySelector(`button[data-lot="${lot}"]`);
    if (next) return next.focus();
  }
});

// Choosing a building leads on to the grid, which on a phone is far above the list.
document.addEventListener("morphed", () => {
  if (selected() && selected() !== shown) {
    document.querySelector(".target")?.focus({ preventScroll: true });
    document.getElementById("selection").scrollIntoView({ block: innerWidth < 992 ? "start" : "nearest" });
  } else if (shown && !selected() && document.activeElement === document.body) {
    // The lot that had the focus has gone. The next building is chosen from the list.
    document.querySelector(`.ware[href$="=${shown.replace(/-\d*$/, "")}"]`)?.focus({ preventScroll: true });
  }
  shown = selected();
});
