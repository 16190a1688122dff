// A half-filled form comes back when its tab does: after the builder, a login, the rules, Back or a reload.
//
// Each input is kept under the nearest `data-kept`, on the form or within it. Parts with the same key share their
// answers between pages, and a part with a new key starts as the server drew it.
import { isUpdating, update } from "./liveforms.js";
import { tabShelf } from "./shelf.js";

const NEVER_KEPT = "[type=file], [type=password], [name=csrfmiddlewaretoken], [data-salt]";

const isTickable = (input) => ["checkbox", "radio"].includes(input.type);
const keyOf = (part) => `form:${part.dataset.kept}`;
const partsOf = (form) => [form, ...form.querySelectorAll("[data-kept]")];

function inputsOf(part) {
  const inputs = [part, ...part.querySelectorAll("[name]")].filter((each) => each.matches("input, select, textarea"));
  return inputs.filter((input) => input.closest("[data-kept]") === part && !input.matches(NEVER_KEPT));
}

function answersIn(part) {
  const answers = {};
  for (const input of inputsOf(part)) {
    answers[input.name] ??= [];
    if (input.checked || !isTickable(input)) answers[input.name].push(input.value);
  }
  return answers;
}

function keep(part) {
  // A field that this page lacks may be on the next. Where the server redraws, it carries those itself.
  const earlier = part.closest("[data-updates]") ? {} : tabShelf.get(keyOf(part));
  tabShelf.put(keyOf(part), { ...earlier, ...answersIn(part) });
}

function keepForm(form) {
  partsOf(form).forEach(keep);
  const list = `parts:${form.dataset.kept}`;
  tabShelf.put(list, [...new Set([...(tabShelf.get(list) ?? []), ...partsOf(form).map(keyOf)])]);
}

/** With every part that the form has had, such as the house rules of a ruleset that was passed over. */
function forgetForm(key) {
  [...(tabShelf.get(`parts:${key}`) ?? []), `parts:${key}`].forEach(tabShelf.drop);
}

/** Returns whether that changed anything. */
function restore(part) {
  const before = answersIn(part);
  const kept = Object.entries(tabShelf.get(keyOf(part)) ?? {});
  for (const [name, values] of kept.filter(([name, values]) => JSON.stringify(values) !== JSON.stringify(before[name]))) {
    const inputs = inputsOf(part).filter((input) => input.name === name);
    const unplaced = fill(inputs, values);
    if (part.closest("[data-updates]")) {
      // The fields for these follow from other answers, and will be drawn next.
      part.append(...unplaced.map((value) => Object.assign(document.createElement("input"), { type: "hidden", name, value })));
    } else inputs[0]?.closest("details")?.setAttribute("open", "");
  }
  return JSON.stringify(answersIn(part)) !== JSON.stringify(before);
}

/** Returns the values that no input took. */
function fill(inputs, values) {
  const tickable = inputs.filter(isTickable);
  for (const input of tickable) {
    input.checked = values.includes(input.value);
    if (input.checked) input.disabled = false;
  }
  const typed = values.filter((value) => !tickable.some((input) => input.value === value));
  for (const input of inputs.filter((each) => !isTickable(each))) input.value = typed.shift() ?? "";
  return typed;
}

/** A redraw leaves folds as they are, but the server knows which hold an answer. */
function openFoldsAsDrawn({ detail }) {
  const drawn = new DOMParser().parseFromString(detail.xhr.responseText, "text/html");
  for (const { id } of drawn.querySelectorAll("form details[id][open]")) document.getElementById(id)?.setAttribute("open", "");
}

function watch(form, notice) {
  let isBegun = notice.hasAttribute("data-is-reply");
  if (!isBegun && partsOf(form).filter(restore).length) {
    [isBegun, notice.hidden] = [true, false];
    if (form.querySelector("[data-updater]")) update(form);
    form.addEventListener("htmx:afterSwap", openFoldsAsDrawn, { once: true });
  }

  const keepAll = () => isBegun && keepForm(form);
  addEventListener("pagehide", keepAll);
  document.addEventListener("visibilitychange", keepAll);
  form.addEventListener("input", () => (isBegun = true));
  form.addEventListener("submit", () => tabShelf.put("sent", form.dataset.kept));

  notice.querySelector("button").addEventListener("click", () => {
    isBegun = false;
    keepForm(form); // so that the parts which it shares with other forms go too
    forgetForm(form.dataset.kept);
    location.reload();
  });

  // A link's address may follow from the latest answer, as the builder's does from a handicap.
  form.addEventListener("click", async (event) => {
    const link = event.target.closest("[data-updates] a[id]");
    if (!link || !isUpdating(form)) return;
    event.preventDefault();
    while (isUpdating(form)) await new Promise((resume) => setTimeout(resume, 50));
    document.getElementById(link.id).click();
  });
}

// A form that went through was answered with a redirect. After any other answer, or none, it is still wanted.
if (performance.getEntriesByType("navigation")[0]?.redirectCount) forgetForm(tabShelf.get("sent"));
tabShelf.drop("sent");

// Without this script, these open in a new tab, which leaves the form where it is.
for (const event of ["DOMContentLoaded", "htmx:afterSwap"]) {
  document.addEventListener(event, () => {
    for (const link of document.querySelectorAll("a[target=detour]")) link.removeAttribute("target");
  });
}

const notice = document.getElementById("form-restored");
if (notice) watch(notice.closest("form"), notice);
