// The battlefield: a round plays out on it, and pressing an enemy sets a target.
// The board may be replaced in mid-round, so each move keeps its start time and is taken up again where it was.
const MOVE = 700;
const LONGEST_GAP = 260;
const ALL_GAPS = 1100;
const IMPACT = 0.45;

const field = () => document.getElementById("battlefield");
const banners = () => [...field().querySelectorAll("[data-army]")];
const bannerOf = (army) => banners().find((banner) => banner.dataset.army === army);
const blockOf = (banner) => banner.querySelector(".standing");
const movesShown = () => JSON.parse(field().dataset.moves);

function snapshot() {
  const widths = new Map(banners().map((banner) => [banner.dataset.army, Number(blockOf(banner).dataset.width)]));
  return { step: Number(field().dataset.step), turn: field().dataset.turn, count: movesShown().length, widths };
}

let shown = null;
let playing = [];
let animations = [];

function centerOf(banner) {
  const [box, frame] = [banner.querySelector(".cloth"), field()].map((each) => each.getBoundingClientRect());
  return { x: box.left + box.width / 2 - frame.left, y: box.top + box.height / 2 - frame.top, size: box.height };
}

function animate(element, keyframes, start, duration, fill = "none") {
  animations.push(element.animate(keyframes, { delay: start - performance.now(), duration, fill, easing: "ease-out" }));
}

function effect(name, attributes, text = "") {
  const made = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [attribute, value] of Object.entries(attributes)) made.setAttribute(attribute, value);
  made.textContent = text;
  return document.getElementById("effects").appendChild(made);
}

function volley(from, to, start) {
  const turn = `${Math.atan2(to.y - from.y, to.x - from.x)}rad`;
  for (const spread of [-0.3, -0.1, 0.1, 0.3]) {
    const at = (share, lift) =>
      `${from.x + (to.x - from.x) * share}px ${from.y + (to.y - from.y) * share + from.size * (spread - lift)}px`;
    const flight = [at(0, 0), at(0.5, 0.4), at(1, 0)].map((translate) => ({ translate, rotate: turn, opacity: 1 }));
    animate(effect("path", { d: "M-16 0h16l-5-3m5 3l-5 3" }), flight, start + 100 * Math.abs(spread), MOVE * IMPACT);
  }
}

function lunge(banner, from, to, start) {
  const reach = `translate(${(to.x - from.x) * 0.7}px, ${(to.y - from.y) * 0.7}px)`;
  animate(banner, [{ transform: "none" }, { transform: reach, offset: IMPACT }, { transform: "none" }], start, MOVE);
}

function caption(banner, { kind, caption: text, damage }, start) {
  const { x, y, size } = centerOf(banner);
  const isHarmless = !damage && kind !== "heal";
  const made = effect("text", { x, y: y + size / 2, class: isHarmless ? "harmless" : `caption-${kind}` }, text);
  const rise = [{ opacity: 1 }, { opacity: 1, offset: 0.75 }, { opacity: 0, translate: `0 ${-size}px` }];
  animate(made, rise, start, MOVE);
}

function play({ move, start, widths }, shrunk) {
  const [army, enemy] = [move.army, move.enemy].map(bannerOf);
  const impact = start + MOVE * IMPACT;
  if (army && enemy && move.kind === "volley") volley(centerOf(army), centerOf(enemy), start);
  if (army && enemy && move.kind === "blow") lunge(army, centerOf(army), centerOf(enemy), start);
  if (army && move.kind === "leave") animate(army, [{ translate: "0", offset: 0 }], start, MOVE, "backwards");
  if (army && ["leave", "fall"].includes(move.kind))
    for (const part of army.querySelectorAll(".troops, .face"))
      animate(part, [{ opacity: 1, offset: 0 }], start, MOVE, "backwards");
  const struck = move.kind === "heal" ? army : enemy;
  if (!struck || !move.caption) return;
  caption(struck, move, impact);
  const [before, after] = [widths.get(struck.dataset.army), Number(blockOf(struck).dataset.width)];
  if (before === undefined || before === after || shrunk.has(struck)) return;
  shrunk.add(struck);
  for (const block of blockOf(struck).children)
    animate(block, [{ width: `${before}px` }, { width: `${after}px` }], impact, MOVE / 2, "backwards");
}

function playRound() {
  const [before, now] = [shown, snapshot()];
  shown = now;
  if (before && now.step < before.step) playing = [];
  if (before && now.step > before.step && !matchMedia("(prefers-reduced-motion: reduce)").matches) {
    const isSameTurn = now.turn === before.turn;
    const moves = movesShown().slice(isSameTurn ? before.count : 0);
    const gap = Math.min(LONGEST_GAP, ALL_GAPS / moves.length);
    if (!isSameTurn) playing = [];
    const first = Math.max(performance.now(), ...playing.map(({ start }) => start + gap));
    playing.push(...moves.map((move, place) => ({ move, start: first + place * gap, widths: before.widths })));
  }
  playing = playing.filter(({ start }) => start + 2 * MOVE > performance.now());
  for (const animation of animations) animation.cancel();
  animations = [];
  document.getElementById("effects").replaceChildren();
  const shrunk = new Set();
  for (const each of playing) play(each, shrunk);
}

// Targets

let selected = null;
const menuOf = (army) => document.querySelector(`select[name="${CSS.escape(`order.${army}.target`)}"]:enabled`);
const canTarget = (army, enemy) => [...(menuOf(army)?.options ?? [])].some((option) => option.value === enemy);
const commanded = () =>
  banners()
    .map((banner) => banner.dataset.army)
    .filter(menuOf);

function showSelection() {
  const armies = commanded();
  if (!armies.includes(selected)) selected = armies.length === 1 ? armies[0] : null;
  for (const banner of banners()) {
    const { army } = banner.dataset;
    banner.toggleAttribute("data-selected", army === selected && armies.length > 1);
    banner.toggleAttribute("data-pressable", armies.includes(army) || canTarget(selected, army));
  }
}

document.addEventListener("click", ({ target }) => {
  const pressed = target.closest("#battlefield [data-army]")?.dataset.army;
  if (!pressed) return;
  if (canTarget(selected, pressed)) {
    const menu = menuOf(selected);
    menu.value = pressed;
    menu.dispatchEvent(new Event("change", { bubbles: true }));
    selected = null;
  } else {
    selected = pressed === selected ? null : pressed;
  }
  showSelection();
});

function update() {
  if (!field()) return;
  playRound();
  showSelection();
}

for (const type of ["htmx:load", "morphed"]) document.addEventListener(type, update);
update();
