// Odds load beside the page, and never through htmx: a round must not wait for them, nor they be taken for a move.

import { Idiomorph } from "./vendor/idiomorph.js";

const [SOONEST, LATEST] = [120, 1000];
const asking = new WeakMap();

function follow(place, delay = 0) {
  clearTimeout(asking.get(place));
  const timer = setTimeout(async () => {
    if (!place.isConnected || place.closest("dialog:not([open])")) return;
    if (document.hidden) return follow(place, LATEST);
    const response = await fetch(place.dataset.oddsUrl).catch(() => null);
    const text = response?.status === 200 ? await response.text().catch(() => null) : "";
    if (asking.get(place) !== timer) return;
    if (!response || text === null || response.status >= 500) return follow(place, 5 * LATEST);
    if (response.redirected) return;
    if (response.status === 403) return place.closest("dialog")?.close();
    Idiomorph.morph(place, text, { morphStyle: "innerHTML" });
    echo();
    // A side's orders come with buttons.
    if (place.querySelector("[hx-post]")) window.htmx.process(place);
    if (response.headers.has("X-Working")) follow(place, Math.min(LATEST, Math.max(SOONEST, 1.4 * delay)));
  }, delay);
  asking.set(place, timer);
}

// On a phone the odds are out of sight, so their gist is repeated beside the buttons.
function echo() {
  for (const copy of document.querySelectorAll("[data-echo]")) {
    copy.replaceChildren(document.querySelector(copy.dataset.echo)?.cloneNode(true) ?? "");
  }
}

function followAll() {
  echo();
  for (const place of document.querySelectorAll("[data-odds-url]")) follow(place);
}

document.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-advise]")) return;
  for (const button of document.querySelectorAll("[data-advise]"))
    button.setAttribute("aria-pressed", button === target);
  const place = document.getElementById("advice");
  place.dataset.oddsUrl = target.dataset.advise;
  follow(place);
});

for (const type of ["htmx:afterSettle", "morphed"]) document.addEventListener(type, followAll);
followAll();

document.addEventListener("morphed", ({ detail }) => {
  detail.added
    .find((node) => node.id?.startsWith("offers-"))
    ?.scrollIntoView({ block: innerWidth < 992 ? "start" : "nearest" });
});
