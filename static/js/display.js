// Nobody can scroll the table's display, so a turn that is too long for its log loses its least important lines.
const WEIGHTS = { quiet: 0, hit: 2, heal: 2, gm: 2, turn: 3, end: 4 };

const weight = (line) => WEIGHTS[line.className] ?? 1;

function fitLog() {
  const log = document.querySelector(".display #log");
  const latest = log?.querySelector(".events");
  if (!latest) return;
  delete log.dataset.abridged;
  for (const line of log.querySelectorAll("li[hidden]")) line.hidden = false;
  // The sort is stable, so among lines of one weight the oldest go first.
  const expendable = [...latest.children].sort((one, other) => weight(one) - weight(other));
  let leftOut = 0;
  while (expendable.length > 1 && latest.getBoundingClientRect().bottom > log.getBoundingClientRect().bottom) {
    expendable.shift().hidden = true;
    log.dataset.abridged = `${log.closest("[data-left-out]").dataset.leftOut} ${++leftOut}`;
  }
}

document.addEventListener("morphed", fitLog);
addEventListener("resize", fitLog);
document.fonts.ready.then(fitLog);
