// When the player stops writing, asks which move their words suggest. If it is another, the composer is drawn again.
import { CHOICE, box, composer, inputs } from "./desk.js";
import { isUpdating, updateUnasked } from "./liveforms.js";

const PAUSE = 1_200; // longer than a slow thumb takes between words
const SHORT_PAUSE = 400;
const SEEMS_FINISHED = /[.!?…]["”’'*_)]*$/; // whoever is going on has typed a space by then
const REST = 1_500; // between requests
const desk = document.getElementById("desk");
let timer, asked;
let restsUntil = 0;

const choices = (pairs) => String(new URLSearchParams(pairs.filter(([name, value]) => CHOICE.test(name) && value).sort()));

/** All that a suggestion depends on: the words, the fight, and what the player picked. */
function question() {
  const offered = new URLSearchParams(composer().elements.offered.value);
  const picks = inputs().filter(([name]) => !offered.has(name) && !["offered", "cue"].includes(name));
  return [box().value.trim(), composer().elements.seen.value, choices(picks)].join("\n");
}

function check() {
  if (!document.getElementById("do-move") || !(box().value.trim() || composer().elements.cue.value)) return;
  if (composer().matches(".htmx-request") || isUpdating(composer())) return checkSoon();
  if (asked === question()) return;
  [asked, restsUntil] = [question(), performance.now() + REST];
  updateUnasked(composer(), "cue/");
}

// The reply is the desk, unless the page shows the right move already.
desk.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const { xhr, requestConfig } = detail;
  if (!requestConfig.isUnasked || xhr.getResponseHeader("Content-Type") !== "application/json" || !detail.shouldSwap) return;
  detail.shouldSwap = false;
  const { choices, reason } = JSON.parse(xhr.responseText);
  composer().elements.cue.value = choices.cue[0];
  const shown = document.getElementById("suggestion");
  if (shown.textContent !== reason) shown.textContent = reason;
});
desk.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.requestConfig.isUnasked && !detail.successful) asked = null;
});

function checkSoon() {
  clearTimeout(timer);
  const pause = SEEMS_FINISHED.test(box()?.value.slice(-8)) ? SHORT_PAUSE : PAUSE;
  timer = setTimeout(check, Math.max(pause, restsUntil - performance.now()));
}

desk.addEventListener("input", ({ target }) => target === box() && checkSoon());
desk.addEventListener("htmx:afterSwap", checkSoon);
checkSoon();

// To press what is selected already is a choice too, though the browser reports no change.
desk.addEventListener("click", ({ target }) => {
  if (target.type !== "radio" || !target.defaultChecked || target.form !== composer()) return;
  const offered = new URLSearchParams(composer().elements.offered.value);
  if (!offered.has(target.name)) return;
  offered.set(target.name, "(picked)");
  composer().elements.offered.value = offered;
  target.dispatchEvent(new Event("input", { bubbles: true }));
});
