// Nothing entered is lost. Each change goes at once onto this browser's shelf, and soon after to the server,
// which then is the one to keep it. Each page has its own place on the shelf, so none can overwrite another's.
import { CHOICE, box, composer, inputs, pairsOf, redrawWith, write } from "./desk.js";
import { postForm } from "./liveforms.js";
import { shelf } from "./shelf.js";

const PAUSE = 700;
const REST = 5_000; // between saves, or typing would be most of a busy server's work
const RETRY = 4_000;

const own = document.getElementById("own");
const ours = `draft:${own.dataset.player}:${document.getElementById("posts").dataset.fight}:`;
const random = crypto.getRandomValues(new Uint32Array(2)).join("-");
const place = ours + random;
// A reloaded page is the same tab still: the last save of the page before it can land after it was drawn.
const tab = (performance.getEntriesByType("navigation")[0]?.type === "reload" && history.state?.tab) || random;
history.replaceState({ tab }, "");

let base = Number(own.dataset.draftRevision);
let baseWhenSent = base;
let unsaved = false;
let saving = false;
let hasPicked = false; // since the server last agreed with this page
let timer;
let restsUntil = 0;
const rivals = []; // other drafts that await the writer's decision

const isChoice = (name) => CHOICE.test(name) || /^icon\d+$/.test(name);
const draft = () => inputs().filter(([name]) => isChoice(name) || ["text", "key", "seen"].includes(name));

function changed() {
  unsaved = true;
  shelf.put(place, { tab, base, inputs: draft() });
  say("");
  saveIn(Math.max(PAUSE, restsUntil - performance.now()));
}

function saveIn(delay) {
  timer ??= setTimeout(save, delay);
}

async function save() {
  clearTimeout(timer);
  timer = null;
  if (!unsaved || rivals.length || !composer()) return;
  if (saving) return saveIn(PAUSE);
  [saving, unsaved, restsUntil] = [true, false, performance.now() + REST];
  const response = await postForm("draft/", [...draft(), ["tab", tab], ["base", base]]);
  const reply = await response?.json().catch(() => null);
  saving = false;
  if (response?.ok && reply) {
    base = reply.revision;
    if (unsaved) return;
    hasPicked = false;
    shelf.put(place, { savedAs: base }); // for a page that the server drew just before this save
    return say(box().value ? "Draft saved" : "");
  }
  unsaved = true;
  if (response?.status === 409 && reply) return offer({ ...reply, choices: pairsOf(reply.choices), settled: () => (base = reply.revision) });
  say(shelf.get(place)?.inputs ? "Saved in this browser only" : "Not saved");
  saveIn(RETRY);
}

function say(text) {
  document.getElementById("saved").textContent = text;
}

function offer(rival) {
  if (rival) rivals.push(rival);
  const { text = "", move = "" } = rivals[0] ?? {};
  document.getElementById("other-draft").hidden = !rivals.length;
  document.getElementById("other-text").value = text;
  document.getElementById("other-move").textContent = move && `Its move: ${move}`;
}

/** To keep both is to keep all the words, and the other's move unless another was picked here. */
function settle(keep) {
  const { text, choices, settled } = rivals.shift();
  settled();
  offer();
  document.getElementById("refusal")?.remove();
  if (keep === "theirs" || (keep === "both" && !hasPicked)) redrawWith(choices.filter(([name]) => isChoice(name)));
  write({ mine: box().value, theirs: text, both: joined(text, box().value) }[keep]);
}

function joined(theirs, mine) {
  if (mine.includes(theirs.trim())) return mine;
  return theirs.includes(mine.trim()) ? theirs : `${theirs}\n\n${mine}`;
}

/** Takes up what never reached the server, from a page that was closed or a tab that is cut off. */
function recover() {
  let restored = false;
  for (const key of shelf.keys(ours)) {
    const kept = shelf.get(key);
    if (kept.savedAs) {
      shelf.drop(key);
      if (kept.savedAs > base && !restored) return location.reload();
      continue;
    }
    const text = new Map(kept.inputs).get("text");
    const choices = kept.inputs.filter(([name]) => name !== "text");
    const growsFromTheServers = kept.base === base || kept.tab === own.dataset.draftTab;
    if (!restored && (growsFromTheServers || !box().value)) {
      restored = true;
      if (!growsFromTheServers) base = kept.base; // so that a move picked elsewhere is not overwritten unasked
      redrawWith(choices);
      write(text);
      shelf.drop(key);
    } else if (text.trim() && text !== box().value) {
      offer({ text, choices, settled: () => shelf.drop(key) });
    } else {
      shelf.drop(key);
    }
  }
}

own.addEventListener("input", ({ target }) => {
  if (target.form !== composer()) return;
  hasPicked ||= isChoice(target.name);
  changed();
});
own.addEventListener("htmx:afterSwap", ({ detail: { requestConfig } }) => {
  if (requestConfig.brings || requestConfig.isUnasked || requestConfig.elt.matches("[name=add], [name=remove]")) changed();
});
own.addEventListener("htmx:configRequest", ({ detail }) => {
  if (composer()?.contains(detail.elt)) Object.assign(detail.parameters, { tab, base: (baseWhenSent = base) });
});
own.addEventListener("click", ({ target }) => target.matches("#other-draft button") && settle(target.value));

// The server raises these two. It has emptied a draft that was posted, so only words typed since need saving.
document.addEventListener("posted", () => {
  if (baseWhenSent) base = Math.max(base, baseWhenSent + 1);
  if (box().value || saving) return;
  unsaved = hasPicked = false;
  shelf.drop(place);
});
document.addEventListener("outdated", async () => {
  changed();
  await save(); // which is refused too, and brings the other draft
  document.getElementById("other-draft").scrollIntoView({ block: "nearest" });
});
document.addEventListener("visibilitychange", save);
addEventListener("online", save);

if (composer()) recover();
