// The stream only says that something changed. The page then asks for itself again. Polling backs it up.

import { morph } from "./morph.js";
import { isLeaving } from "./presses.js";

const TICK = 1000;
const SILENCE = 25_000; // The server speaks every 10 s.
const POLL = { streaming: 30_000, alone: 5000 };
const GRACE = 2500; // A stream that is merely being renewed is no cause for a warning.
const GAP = 100;

let source = null;
let heard = 0;
let fetched = Date.now();
let troubleSince = 0;
let refreshing = false;
let stale = false;
let ownRequests = 0;
let overtaken = false;
let changedAt = 0;
let answeredAt = 0;

const region = () => document.getElementById("live");
const isStreaming = () => source?.readyState === EventSource.OPEN;
const pause = (time) => new Promise((resolve) => setTimeout(resolve, time));

const assetsOf = (page) =>
  [...page.head.querySelectorAll("link[rel=stylesheet], script[type=module]")].map((each) => each.outerHTML).join();

function warn() {
  document.getElementById("behind").hidden = !troubleSince || Date.now() - troubleSince < GRACE;
}

async function fetchPage() {
  overtaken = false;
  const asked = location.href;
  const response = await fetch(asked, { headers: { "X-Refresh": "1" }, signal: AbortSignal.timeout(15_000) });
  // A form is on its way, perhaps the one that removes this record. Reloading would cancel its answer.
  if (isLeaving()) return;
  // Signed out, removed, or the record has gone: the page that says so is the one to show.
  if (response.redirected || [403, 404].includes(response.status)) return location.reload();
  if (!response.ok) throw new Error(response.statusText);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  // The menu is outside the live part, and depends on the role.
  if (page.getElementById("live")?.dataset.role !== region().dataset.role) return location.reload();
  // So are the stylesheets and scripts, which change when the display goes from one ruleset's battle to another's.
  if (assetsOf(page) !== assetsOf(document)) return location.reload();
  // The user has done something meanwhile, and its answer may be the newer of the two.
  if (overtaken || asked !== location.href) {
    stale = true;
    return;
  }
  document.body.className = page.body.className;
  morph(region(), page.getElementById("live"), { keeping: true });
}

export async function refresh() {
  stale = true;
  if (refreshing || document.hidden) return;
  refreshing = true;
  try {
    while (stale && !ownRequests) {
      stale = false;
      fetched = Date.now();
      await fetchPage();
      if (troubleSince) document.dispatchEvent(new Event("caught-up"));
      troubleSince = 0;
      warn();
      await pause(GAP);
    }
  } catch {
    stale = true;
    troubleSince ||= Date.now() - GRACE;
  } finally {
    refreshing = false;
    warn();
  }
}

// Both times are the server's. The answer to the user's own request may already show the change.
function followChange() {
  if (ownRequests) return;
  if (stale || changedAt > answeredAt) refresh();
  changedAt = 0;
}

function disconnect() {
  source?.close();
  source = null;
}

function connect() {
  disconnect();
  const { stream, drawn } = region().dataset;
  heard = Date.now();
  if (!stream) return;
  source = new EventSource(`${stream}?drawn=${drawn}`);
  source.addEventListener("alive", () => {
    heard = Date.now();
  });
  source.addEventListener("changed", ({ data }) => {
    heard = Date.now();
    changedAt = Number(data);
    followChange();
  });
  source.addEventListener("error", () => {
    disconnect();
    // Finds out at once whether it was the network, or this viewer's access.
    if (Date.now() - fetched > TICK) refresh();
    else stale = true;
  });
}

function tick() {
  if (document.hidden) return;
  const now = Date.now();
  if (source && now - heard > SILENCE) {
    troubleSince ||= now - GRACE;
    catchUp();
  } else if (!source && now - heard > 2 * TICK) {
    connect();
  }
  if (now - fetched > (stale ? 2 * TICK : isStreaming() ? POLL.streaming : POLL.alone)) refresh();
  warn();
}

function catchUp() {
  // A browser allows six connections to a site, so a tab that is out of sight gives its own up.
  if (document.hidden) return disconnect();
  troubleSince ||= Date.now();
  connect();
  refresh();
}

if (region()) {
  if (!document.hidden) connect();
  setInterval(tick, TICK);
  document.addEventListener("htmx:beforeSend", ({ detail: { xhr } }) => {
    ownRequests++;
    overtaken = true;
    xhr.addEventListener("loadend", () => {
      ownRequests--;
      if (!xhr.status) {
        stale = true;
        troubleSince ||= Date.now();
      }
      answeredAt = Number(xhr.getResponseHeader("X-Drawn") ?? answeredAt);
      followChange();
    });
  });
  document.addEventListener("visibilitychange", catchUp);
  addEventListener("online", catchUp);
  addEventListener("pagehide", disconnect);
  addEventListener("pageshow", ({ persisted }) => persisted && catchUp());
  addEventListener("offline", () => {
    disconnect();
    stale = true;
    troubleSince = Date.now() - GRACE;
    warn();
  });
}
