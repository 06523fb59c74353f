// A second tap, or one aimed at what the page showed an instant ago, must not do something else.
const MOMENT = 450;
const LEAVING = 10_000; // A request that has not replaced the page by then has been cancelled, or has failed.
const LAST_PRESS = "last-press";

let formerPlaces = [];
let timer = 0;
let leftAt = -Infinity;

const buttons = () => [...document.querySelectorAll("main .button")];

function placeOf(button) {
  const { left, right, top, bottom } = button.getBoundingClientRect();
  const meaning = [
    button.textContent.trim(),
    button.name,
    button.value,
    button.getAttribute("hx-post") ?? button.form?.getAttribute("action"),
  ].join();
  return { left, right, top, bottom, meaning, at: Date.now() };
}

const overlap = (one, other) =>
  one.left < other.right && other.left < one.right && one.top < other.bottom && other.top < one.bottom;

function holdChangedButtons() {
  formerPlaces = formerPlaces.filter(({ at }) => Date.now() - at < MOMENT);
  for (const button of buttons()) {
    const place = placeOf(button);
    if (formerPlaces.some((former) => former.meaning !== place.meaning && overlap(former, place)))
      button.setAttribute("aria-disabled", "true");
    else button.removeAttribute("aria-disabled");
  }
  clearTimeout(timer);
  if (formerPlaces.length) timer = setTimeout(holdChangedButtons, formerPlaces[0].at + MOMENT - Date.now());
}

function notePlaces() {
  formerPlaces.push(...buttons().map(placeOf));
}

export const isLeaving = () => Date.now() - leftAt < LEAVING;

for (const type of ["htmx:beforeSwap", "morphing"]) document.addEventListener(type, notePlaces);
for (const type of ["htmx:afterSwap", "htmx:afterSettle", "morphed"])
  document.addEventListener(type, holdChangedButtons);

document.addEventListener(
  "click",
  (event) => {
    const isDoubleClick = event.detail > 1 && event.target.closest(".board .button");
    if (isDoubleClick || event.target.closest(".button[aria-disabled=true]")) {
      event.preventDefault();
      event.stopPropagation();
    }
  },
  true,
);

// On the window, so that htmx and confirmations have had their turn.
addEventListener("submit", (event) => {
  if (event.defaultPrevented || event.target.method !== "post") return;
  if (isLeaving()) return event.preventDefault();
  leftAt = Date.now();
  // The next page can arrive between the two halves of a double click.
  if (event.submitter) sessionStorage.setItem(LAST_PRESS, JSON.stringify(placeOf(event.submitter)));
});
addEventListener("pageshow", () => (leftAt = -Infinity));

const lastPress = JSON.parse(sessionStorage.getItem(LAST_PRESS));
sessionStorage.removeItem(LAST_PRESS);
if (lastPress) {
  formerPlaces.push(lastPress);
  holdChangedButtons();
}
