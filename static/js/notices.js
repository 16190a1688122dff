// Keeps the count of unread notices fresh, on the bell and in the tab's title.
import { postForm } from "./liveforms.js";

const POLL = 60_000;
const AWAY_AFTER = 120_000;
// No name can hold a no-break space, so a fight called "(2) Fast" is safe from this.
const COUNT_IN_TITLE = /\(\d+\)\u00a0/g;

const bell = document.getElementById("bell");
const figure = document.getElementById("unread-notices");
let lastSignOfLife = Date.now();
let asked = 0;
let hasJustPosted = false;
let timer;

/** A fight left open on a desk is not being read, and must not keep its notices from a phone. */
const isPresent = () => !document.hidden && Date.now() - lastSignOfLife < AWAY_AFTER;

async function refresh() {
  clearTimeout(timer);
  timer = setTimeout(refresh, POLL);
  const { count, fight = "" } = bell.dataset;
  const mine = ++asked;
  try {
    const reply = await (fight && isPresent() ? postForm(count, { fight }) : fetch(`${count}?fight=${fight}`));
    const { unread } = await reply.json();
    if (mine === asked) show(unread);
  } catch {
    // Offline or logged out. The count stays as it was.
  }
}

function show(unread) {
  figure.textContent = unread;
  figure.parentElement.hidden = !unread;
  showInTitle();
  navigator.setAppBadge?.(unread).catch(() => {});
}

function showInTitle() {
  const unread = Number(figure.textContent);
  const title = (unread ? `(${unread})\u00a0` : "") + document.title.replace(COUNT_IN_TITLE, "").trim();
  if (document.title !== title) document.title = title;
}

function signOfLife() {
  const wasAway = !isPresent();
  lastSignOfLife = Date.now();
  if (wasAway && isPresent()) refresh();
}

for (const sign of ["pointerdown", "pointermove", "keydown", "wheel"]) addEventListener(sign, signOfLife, { passive: true });
document.addEventListener("visibilitychange", () => {
  if (document.hidden) return;
  lastSignOfLife = Date.now();
  refresh();
});

// Other scripts may set the title.
new MutationObserver(showInTitle).observe(document.head, { subtree: true, childList: true, characterData: true });

// A fight that has just changed may have made a notice, unless the change was this player's own post.
document.addEventListener("posted", () => (hasJustPosted = true));
new MutationObserver(() =>
  setTimeout(() => {
    if (!hasJustPosted) refresh();
    hasJustPosted = false;
  }),
).observe(document.body, { subtree: true, attributeFilter: ["data-version"] });

// A tap on a push, when its fight is open here already.
navigator.serviceWorker?.addEventListener("message", ({ data }) => document.getElementById(data.show.slice(1))?.scrollIntoView());

// There is a worker only where push has been turned on.
navigator.serviceWorker?.ready.then(({ active }) => active.postMessage("check the subscription"));

timer = setTimeout(refresh, POLL);
show(Number(figure.textContent));
