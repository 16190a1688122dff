// What only those at the table see: who else is here, and table talk.
import { announce, morph } from "./page.js";
import { shelf } from "./shelf.js";

const STILL_WRITING = 8_000;
const panel = document.getElementById("talk-panel");
const heard = `talk:${document.getElementById("posts").dataset.fight}`;
const remarks = () => document.getElementById("remarks");
const isOpen = () => panel.offsetHeight > 0;
const lastRemark = () => Number(remarks()?.dataset.last ?? 0);
export const talkVersion = () => remarks()?.dataset.version ?? 0;

export function showPresence(players = {}) {
  const others = JSON.parse(document.getElementById("others")?.textContent ?? "{}");
  const here = Object.keys(players).filter((id) => id in others);
  const writing = here.filter((id) => players[id]);
  const [ids, doing] = writing.length ? [writing, "writing…"] : [here, "here"];
  const name = Object.assign(document.createElement("bdi"), { textContent: ids.length > 1 ? `${ids.length} others` : others[ids[0]] });
  document.getElementById("presence").replaceChildren(...(ids.length ? [name, ` ${ids.length > 1 ? "are" : "is"} ${doing}`] : []));
}

export function showTalk(html) {
  const before = remarks().dataset.last;
  morph(remarks(), html.trim());
  if (remarks().dataset.last !== before && !isOpen()) announce("New table talk.");
  catchUp();
}

/** Says "writing" or "idle" only when the server has it wrong. It takes each new socket to be idle. */
export function reportWriting(send) {
  let timer;
  let [state, reported] = ["idle", "idle"];
  function report(now = state) {
    state = now;
    if (state !== reported && send(state)) reported = state;
  }
  document.addEventListener("input", ({ target, isTrusted }) => {
    if (target.id !== "text") return;
    clearTimeout(timer);
    report(isTrusted && target.value ? "writing" : "idle");
    timer = setTimeout(() => report("idle"), STILL_WRITING);
  });
  return { report, onNewSocket: () => (reported = "idle") };
}

function catchUp() {
  const last = lastRemark();
  if (isOpen()) {
    shelf.put(heard, last);
    remarks().scrollTop = remarks().scrollHeight;
  }
  const unheard = isOpen() ? 0 : last - (shelf.get(heard) ?? 0);
  const button = document.getElementById("open-talk");
  button.textContent = unheard > 0 ? `Talk (${unheard})` : "Talk";
  button.classList.toggle("fresh", unheard > 0);
}

if (panel) {
  panel.addEventListener("toggle", catchUp);
  panel.addEventListener("htmx:afterSettle", () => (catchUp(), document.getElementById("talk-text").focus()));
  catchUp();
}
