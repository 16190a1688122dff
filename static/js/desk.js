// The composer: posting, and keeping it in step with the fight. It never replaces or moves what is being written.
import { clearSent, update } from "./liveforms.js";
import { applyNews, seen } from "./news.js";

/** The inputs that say who makes which move. */
export const CHOICE = /^(seat$|offered$|cue$|move\d+\.)/;

const desk = document.getElementById("desk");
export const composer = () => document.getElementById("composer");
export const box = () => document.getElementById("text");

let awaited = null; // inputs that the page should have, and that the server has yet to draw
let boxTop = null;

const isBehind = () => Number(desk.dataset.version) < seen.version;

export function refreshIfBehind() {
  if (!desk || !isBehind()) return;
  if (composer()) update(composer(), isBehind); // the reply to a post may bring it up to date first
  else location.reload(); // with no composer, there is nothing typed to lose
}

/** Puts other choices in place of the page's. */
export function redrawWith(pairs) {
  awaited = pairs;
  update(composer());
}

/** The composer's inputs as pairs, with any choices that are on their way to it. */
export function inputs() {
  const data = new FormData(composer());
  if (awaited) substitute(data, awaited);
  return [...data];
}

export function write(text) {
  box().value = text;
  box().dispatchEvent(new Event("input", { bubbles: true }));
}

/** Choices as the server gives them. */
export const pairsOf = (choices) => Object.entries(choices).flatMap(([name, values]) => values.map((value) => [name, value]));

function substitute(data, pairs) {
  const given = new Set(pairs.map(([name]) => name));
  for (const name of [...data.keys()]) if (given.has(name) || (CHOICE.test(name) && name !== "seat")) data.delete(name);
  for (const [name, value] of pairs) data.append(name, value);
}

desk?.addEventListener("input", ({ target }) => {
  if (CHOICE.test(target.name)) awaited = null;
});

desk?.addEventListener("htmx:configRequest", ({ detail }) => {
  if (!composer()?.contains(detail.elt)) return;
  if (awaited) substitute(detail.formData, awaited);
  detail.brings = awaited;
  Object.assign(detail.parameters, { after: seen.change, version: seen.version, desk: desk.dataset.version });
});

desk?.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const isWriting = detail.requestConfig.elt.hasAttribute("data-updater") && (box()?.value || box() === document.activeElement);
  boxTop = isWriting ? box().getBoundingClientRect().top : null;
});

desk?.addEventListener("htmx:afterSwap", ({ detail }) => {
  if (detail.requestConfig.brings === awaited) awaited = null;
  const news = document.getElementById("news");
  const frame = news && JSON.parse(news.textContent);
  news?.remove();
  const isInStep = !frame || applyNews(frame);
  if (boxTop !== null && boxTop < innerHeight && box()) scrollBy(0, box().getBoundingClientRect().top - boxTop);
  if (isInStep && frame?.more && composer()) update(composer()); // there may be no socket to bring the rest
  refreshIfBehind();
});

// The server raises these two.
document.addEventListener("changed", () => (composer() ? update(composer()) : location.reload()));

document.addEventListener("posted", () => {
  clearSent(composer());
  write(box().value);
});
