// Under the formula that is being typed: the names that would complete it, and its odds.
import { postForm } from "../liveforms.js";
import { keepingStill } from "./still.js";

const MOST_OFFERED = 12;
const NAME_AT_THE_END = /(?<![\p{L}\p{N}_.])(target\.)?([\p{L}_][\p{L}\p{M}\p{N}_.]*)?$/u;

// It stays until another formula has the focus. If it went with the focus, the page would shift under the next tap.
const helper = Object.assign(document.createElement("div"), { className: "formula-helper" });
const names = helper.appendChild(Object.assign(document.createElement("div"), { className: "names" }));
const odds = helper.appendChild(document.createElement("div"));
let box;

const typedSoFar = () => box.value.slice(0, box.selectionStart).match(NAME_AT_THE_END) ?? [];

function offerNames() {
  const [, owner, start = ""] = typedSoFar();
  const known = document.getElementById("state").dataset.names.split(" ");
  const fitting = known.filter((name) => name !== start && name.startsWith(start.toLowerCase()) && !(owner && /[.(]$/.test(name)));
  const buttons = fitting.slice(0, MOST_OFFERED).map((name, place) => Object.assign(document.createElement("button"), { type: "button", tabIndex: place ? -1 : 0, textContent: name }));
  names.replaceChildren(...buttons);
}

function complete(name) {
  const [, , start = ""] = typedSoFar();
  box.setRangeText(name, box.selectionStart - start.length, box.selectionEnd, "end");
  box.focus();
  box.dispatchEvent(new Event("input", { bubbles: true }));
}

/** Call it once the draft is saved, since the formula's names are looked up there. */
export async function showOdds() {
  if (!box?.isConnected) return;
  const [asked, formula] = [box, box.value];
  const isPlain = /^[\s\d.-]*$/.test(formula) || formula.startsWith("[");
  const response = !isPlain && (await postForm(box.form.dataset.odds, { formula, at: box.dataset.formula }));
  const html = response?.ok ? await response.text() : "";
  if (asked === box && formula === box.value) keepingStill(() => (odds.innerHTML = html));
}

document.addEventListener("focusin", ({ target }) => {
  if (!target.dataset.formula || (target === box && helper.isConnected)) return;
  box = target;
  keepingStill(() => {
    odds.replaceChildren();
    offerNames();
    (box.closest(".scrolls, .amount") ?? box).after(helper);
  });
  showOdds();
});

for (const kind of ["input", "click"]) document.addEventListener(kind, ({ target }) => target === box && offerNames());

names.addEventListener("mousedown", (event) => event.preventDefault()); // so that a phone's keyboard stays up
names.addEventListener("click", ({ target }) => target.matches("button") && complete(target.textContent));

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  const moves = { ArrowRight: target.nextElementSibling, ArrowLeft: target.previousElementSibling, ArrowUp: box, Escape: box };
  const next = target === box ? key === "ArrowDown" && names.firstChild : names.contains(target) && moves[key];
  if (!next) return;
  event.preventDefault();
  next.focus();
});
