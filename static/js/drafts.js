// Nothing typed is lost. Each change goes at once onto this browser's shelf, and soon after to the server,
// which then is the one to keep it. Each tab has its own place on the shelf, so none can overwrite another's.
import { postForm, update } from "./liveforms.js";
import { shelf } from "./shelf.js";

const PAUSE = 700;
const REST = 5_000; // between saves, or typing would be most of a busy server's work
const RETRY = 4_000;

const own = document.getElementById("own");
const form = () => document.getElementById("composer");
const box = () => form().elements.text;
const ours = `draft:${own.dataset.player}:${document.getElementById("posts").dataset.fight}:`;
const tab = crypto.getRandomValues(new Uint32Array(2)).join("-");

let base = Number(own.dataset.draftRevision);
let unsaved = false;
let saving = false;
let timer;
let restsUntil = 0;
const rivals = []; // other drafts that await the writer's decision

function inputs() {
  return [...new FormData(form())].filter(([name]) => name !== "csrfmiddlewaretoken");
}

function changed() {
  unsaved = true;
  shelf.put(ours + tab, { tab, base, inputs: inputs() });
  say("");
  saveIn(Math.max(PAUSE, restsUntil - performance.now()));
}

function saveIn(delay) {
  timer ??= setTimeout(save, delay);
}

async function save() {
  clearTimeout(timer);
  timer = null;
  if (!unsaved || rivals.length) return;
  if (saving) return saveIn(PAUSE);
  [saving, unsaved, restsUntil] = [true, false, performance.now() + REST];
  const response = await postForm("draft/", [...inputs(), ["tab", tab], ["base", base]]);
  const reply = await response?.json().catch(() => null);
  saving = false;
  if (response?.ok && reply) {
    base = reply.revision;
    if (unsaved) return;
    shelf.drop(ours + tab);
    return say(box().value ? "Draft saved" : "");
  }
  unsaved = true;
  if (response?.status === 409 && reply) return offer({ text: reply.text, settled: () => (base = reply.revision) });
  say(shelf.get(ours + tab) ? "Saved in this browser only" : "Not saved");
  saveIn(RETRY);
}

function say(text) {
  document.getElementById("saved").textContent = text;
}

function offer(rival) {
  if (rival) rivals.push(rival);
  document.getElementById("other-draft").hidden = !rivals.length;
  document.getElementById("other-text").value = rivals[0]?.text ?? "";
}

/** Takes up what never reached the server, from a page that was closed or a tab that is cut off. */
function recover() {
  let restored = false;
  for (const key of shelf.keys(ours)) {
    const kept = shelf.get(key);
    const text = new Map(kept.inputs).get("text");
    const growsFromTheServers = kept.base === base || kept.tab === own.dataset.draftTab || !box().value;
    if (!restored && growsFromTheServers) {
      restored = true;
      restore(kept.inputs, text);
      shelf.drop(key);
    } else if (text.trim() && text !== box().value) {
      offer({ text, settled: () => shelf.drop(key) });
    } else {
      shelf.drop(key);
    }
  }
}

function restore(kept, text) {
  box().value = text;
  box().dispatchEvent(new Event("input", { bubbles: true }));
  shelf.put(ours + tab, { tab, base, inputs: kept });
  // The move's fields are the server's to draw, so it is sent the kept choices in place of the page's.
  const substitute = ({ detail }) => {
    for (const [name] of [...inputs(), ...kept]) if (name !== "text") detail.formData.delete(name);
    for (const [name, value] of kept) if (name !== "text") detail.formData.append(name, value);
  };
  form().addEventListener("htmx:configRequest", substitute, { once: true });
  form().addEventListener("htmx:afterRequest", changed, { once: true });
  update(form());
}

own.addEventListener("input", ({ target }) => target.form === form() && changed());
own.addEventListener("htmx:afterSwap", ({ detail }) => detail.requestConfig.elt.matches("[name=add], [name=remove]") && changed());
own.addEventListener("htmx:configRequest", ({ detail }) => Object.assign(detail.parameters, { tab, base }));
own.addEventListener("click", ({ target }) => {
  const choice = target.closest("#other-draft button")?.value;
  if (!choice) return;
  const { text, settled } = rivals.shift();
  box().value = { mine: box().value, theirs: text, both: `${text}\n\n${box().value}` }[choice];
  box().dispatchEvent(new Event("input", { bubbles: true }));
  settled();
  offer();
});
document.addEventListener("visibilitychange", save);
addEventListener("online", save);

if (form()) recover();
