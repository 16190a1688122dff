// Saves a draft as it is typed. The form is drawn again only when a button or a menu changes its layout.
import { announce } from "../page.js";
import { showOdds } from "./formulas.js";
import { keepingStill } from "./still.js";

const PAUSE = 500;
const RETRY = 5000;
const beside = document.getElementById("beside");
const editor = () => document.getElementById("editor");
const state = () => document.getElementById("state");

let edits = 0;
let editsSaved = 0;
let timer;
let queue = Promise.resolve();
let isByKeyboard = false;

/** One request at a time, since each carries what the last one saved. */
const inTurn = (work) => (queue = queue.then(work, work));
const isSaved = () => edits === editsSaved;
const save = () => inTurn(() => isSaved() || send({ autosave: 1 }));

function tell(words, isTrouble = false) {
  Object.assign(document.getElementById("progress"), { textContent: words, className: isTrouble ? "error" : "" });
  if (isTrouble) announce(words);
}

async function send(more) {
  clearTimeout(timer);
  const [form, editsSent] = [editor(), edits];
  const body = new FormData(form);
  const token = document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1]; // a login in another tab replaces the page's
  for (const [name, value] of Object.entries({ script: 1, csrfmiddlewaretoken: token, ...more })) body.set(name, value);
  if (more.autosave) body.delete("file");
  const response = await fetch(location.href, { method: "POST", body, signal: AbortSignal.timeout(30_000) }).catch(() => null);
  const text = (await response?.text().catch(() => "")) ?? "";
  if (response?.status === 204 || response?.redirected) {
    editsSaved = edits;
    location.assign(response.headers.get("Location") ?? response.url);
    return new Promise(() => {});
  }
  const page = new DOMParser().parseFromString(text, "text/html");
  if (!page.getElementById("state")) return failed(response, text);
  page.querySelector("noscript")?.remove();
  if (response.ok) editsSaved = editsSent;
  if (page.getElementById("editor")) redraw(page.getElementById("editor"));
  else showState(page.getElementById("state"));
  if (!response.ok) return announce(document.getElementById("progress").textContent);
  if (!isSaved()) tell("Saving…");
  showOdds();
  if (!state().hasAttribute("data-problem-at")) showBeside();
}

function failed(response, text) {
  const isExplained = response?.headers.get("Content-Type")?.startsWith("text/plain");
  const why = response?.status === 404 ? "This draft is gone, or you are no longer logged in." : "The site cannot be reached.";
  tell(`Not saved yet. ${isExplained ? text : why} Keep this page open.`, true);
  timer = setTimeout(save, RETRY);
}

function showState(fresh) {
  keepingStill(() => {
    state().replaceWith(fresh);
    document.getElementById("problem")?.remove();
    for (const input of editor().querySelectorAll("[aria-invalid]")) input.ariaInvalid = null;
    const { problemAt } = fresh.dataset;
    if (!problemAt) return;
    editor().querySelector(`input[name="${CSS.escape(problemAt)}"]`)?.setAttribute("aria-invalid", "true");
    const around = [...editor().querySelectorAll("[data-place]")].filter((each) => `${problemAt}.`.startsWith(`${each.dataset.place}.`));
    around.at(-1)?.append(fresh.querySelector("template").content.cloneNode(true));
  });
}

function redraw(fresh) {
  const open = [...editor().querySelectorAll("details[open]")].map((fold) => fold.id);
  const top = scrollY;
  editor().replaceWith(fresh);
  for (const id of open) document.getElementById(id)?.setAttribute("open", "");
  scrollTo(0, top);
  const changed = document.getElementById("changed");
  const blank = [...(changed?.querySelectorAll("input:not([type])") ?? [])].find((input) => !input.value);
  const next = blank ?? changed?.querySelector("input:not([type=hidden]), select");
  if (next) next.focus();
  else state().querySelector("[name=undo]")?.focus({ preventScroll: true });
  announce(document.getElementById("progress").textContent);
}

function showBeside() {
  if (!beside?.offsetParent) return;
  const views = document.getElementById("views");
  htmx.ajax("GET", beside.dataset.from, { source: beside, target: views ?? beside, swap: views ? "morph" : "innerHTML" });
}

document.addEventListener("input", ({ target }) => {
  if (!target.closest("#editor") || target.closest(".chooser, .namer") || target.type === "file") return;
  edits += 1;
  tell("Saving…");
  state().querySelector("[name=undo]")?.remove(); // it would take this back too
  clearTimeout(timer);
  timer = setTimeout(save, PAUSE);
});

// Before the site's own listener, which would take a second change for a second tap.
addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (form !== editor()) {
    if (isSaved() || form.hasAttribute("hx-post")) return;
    event.preventDefault();
    return save().then(() => isSaved() && form.requestSubmit());
  }
  event.preventDefault();
  if (submitter?.id === "on-enter" && !document.activeElement.closest(".namer")) return save();
  if (form.inert) return;
  Object.assign(form, { inert: true, ariaBusy: "true" }); // its inputs are about to be numbered anew
  inTurn(async () => {
    await send(submitter?.name ? { [submitter.name]: submitter.value } : {});
    Object.assign(form, { inert: false, ariaBusy: null });
    for (const menu of form.querySelectorAll("[name=menu]")) menu.value = "";
  });
}, true);

// Arrow keys change a closed menu at every press, so they must be followed by its button.
addEventListener("keydown", () => (isByKeyboard = true));
addEventListener("pointerdown", () => (isByKeyboard = false));
document.addEventListener("change", ({ target }) => {
  if (target.name === "menu" && target.value && !isByKeyboard) target.nextElementSibling.click();
});

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  if (!link || event.ctrlKey || event.metaKey) return;
  if (link.hasAttribute("data-discards")) return (editsSaved = edits);
  if (Number(link.dataset.line) && document.getElementById("text")) {
    event.preventDefault();
    return selectLine(document.getElementById("text"), Number(link.dataset.line));
  }
  if (isSaved()) return;
  event.preventDefault();
  save().then(() => location.assign(link.href));
});

function selectLine(area, number) {
  const lines = area.value.split("\n");
  const end = lines.slice(0, number).join("\n").length;
  area.setSelectionRange(end - (lines[number - 1]?.length ?? 0), end);
  area.focus();
  area.scrollTop = (number - 3) * parseFloat(getComputedStyle(area).lineHeight);
}

addEventListener("beforeunload", (event) => isSaved() || event.preventDefault());
addEventListener("pageshow", ({ persisted }) => persisted && editor() && isSaved() && location.reload());
addEventListener("resize", () => beside?.firstChild || showBeside());
document.addEventListener("visibilitychange", () => document.hidden && save());
showBeside();
