// Long lists: a search box that narrows them, and a summary of what is ticked.

const plain = (text) =>
  text
    .normalize("NFD")
    .replace(/\p{Diacritic}/gu, "")
    .toLowerCase();

function narrow(box) {
  const menu = box.dataset.filter === "menu" && box.previousElementSibling;
  const list = menu || box.closest("[data-filtered]");
  const words = plain(box.value).split(/\s+/);
  for (const item of menu ? menu.options : list.querySelectorAll("[data-item]")) {
    const text = plain((item.querySelector(".pick, [data-words]") ?? item).textContent);
    item.hidden = !words.every((word) => text.includes(word));
  }
  for (const group of list.querySelectorAll(menu ? "optgroup" : "[data-group]")) {
    group.hidden = !group.querySelector(`${menu ? "option" : "[data-item]"}:not([hidden])`);
  }
}

function chooseFirst(menu) {
  const first = [...menu.options].find((option) => !option.hidden);
  if (!(first && menu.selectedOptions[0]?.hidden)) return;
  first.selected = true;
  menu.dispatchEvent(new Event("change", { bubbles: true }));
}

function summarize() {
  for (const summary of document.querySelectorAll("[data-chosen]")) {
    const names = summary.closest("details").querySelectorAll("input:checked + span [data-name]");
    summary.textContent = [...names].map((name) => name.textContent).join(", ");
  }
}

document.addEventListener(
  "input",
  ({ target }) => {
    if (target.matches("[data-filter]")) narrow(target);
    const menu = target.dataset.filter === "menu" && target.previousElementSibling;
    // A menu that clears itself acts on its choice at once, so it waits for Enter.
    if (menu && !menu.matches("[data-clears]")) chooseFirst(menu);
    if ((menu || target).matches("[data-value]") && (menu || target).value) {
      target.closest("[data-item]").querySelector("[type=checkbox]").checked = true;
    }
    summarize();
  },
  true,
);

// A link within the page must not lead to an item that a search has hidden.
document.addEventListener("click", ({ target }) => {
  const item = document.getElementById(target.closest('a[href^="#"]')?.hash.slice(1))?.closest("[data-item][hidden]");
  const box = item?.closest("[data-filtered]").querySelector("[data-filter]");
  if (!box) return;
  box.value = "";
  narrow(box);
});

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (key !== "Enter" || !target.matches("[data-filter], [data-no-submit]")) return;
  event.preventDefault();
  if (target.matches("[data-clears] + [data-filter]")) {
    chooseFirst(target.previousElementSibling);
    target.value = "";
    narrow(target);
  }
});

document.addEventListener("morphed", () => document.querySelectorAll("[data-filter]").forEach(narrow));
for (const type of ["htmx:load", "morphed"]) document.addEventListener(type, summarize);
summarize();
