// The odds that are too slow to come with the composer. They have a request of their own, so no post waits for them.
import { inputs } from "./desk.js";
import { postForm } from "./liveforms.js";

const desk = document.getElementById("desk");
const awaiting = () => document.querySelector("#odds-figures[data-to-fetch]");
const chosenMove = () => String(new URLSearchParams(inputs().filter(([name]) => /^(seat|seen|move)/.test(name))));
let asked, answer;

async function fetchOdds(move) {
  const response = await postForm("odds/", move);
  return response?.ok && response.text().catch(() => null);
}

async function refresh() {
  if (!awaiting() || document.hidden) return;
  const move = chosenMove();
  if (asked !== move) [asked, answer] = [move, fetchOdds(move)];
  const html = await answer;
  if (asked !== move || !awaiting()) return;
  if (!html) asked = null;
  awaiting().innerHTML = html || '<p class="help">The odds cannot be fetched just now.</p>';
  document.getElementById("chance").textContent = awaiting().querySelector("[data-chance]")?.dataset.chance ?? "";
}

desk.addEventListener("htmx:afterSwap", refresh);
document.addEventListener("visibilitychange", refresh);
refresh();
