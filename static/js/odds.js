// The chance in the move's line, and the odds among its choices. They have a request of their own: no post waits for it.
import { inputs } from "./desk.js";
import { postForm } from "./liveforms.js";

const desk = document.getElementById("desk");
const figures = () => document.getElementById("odds-figures");
let asked, askedFor;

const chosenMove = () => String(new URLSearchParams(inputs().filter(([name]) => /^(seat|seen|move)/.test(name))));

function show(html) {
  figures().innerHTML = html;
  document.getElementById("chance").textContent = figures().querySelector("[data-chance]")?.dataset.chance ?? "";
}

async function refresh() {
  if (!figures() || document.hidden || (asked === chosenMove() && askedFor === figures())) return;
  const move = (asked = chosenMove());
  askedFor = figures();
  document.getElementById("chance").textContent = "";
  figures().classList.add("stale");
  const response = await postForm("odds/", move);
  const html = response?.ok && (await response.text().catch(() => null));
  if (asked !== move || !figures()) return;
  if (!html) asked = null;
  show(html || '<p class="help">The odds cannot be fetched just now.</p>');
  figures().classList.remove("stale");
}

desk.addEventListener("htmx:afterSwap", refresh);
document.addEventListener("visibilitychange", refresh);
refresh();
