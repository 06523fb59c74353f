// The GM's board is replaced whole, which a screen reader would not notice. This reads out what the log has gained.

const announcer = document.getElementById("announcer");
const headline = (line) => (line.querySelector("summary") ?? line).firstChild.textContent.trim();
const sections = () =>
  new Map(
    [...document.querySelectorAll("#log .log-section")].map((each) => [
      each.id,
      [...each.querySelectorAll(".events > li")].map(headline),
    ]),
  );
let known = sections();

function announce() {
  const now = sections();
  const news = [...now].reverse().flatMap(([id, lines]) => lines.slice(known.get(id)?.length ?? 0));
  known = now;
  if (news.length) announcer.textContent = news.join(" ");
}

for (const type of ["htmx:load", "morphed"]) document.addEventListener(type, announce);
