// What goes on beside the story: the spectators' chat, and the counts of reactions.
import { showLocalTimes } from "./page.js";
import { showTallies } from "./reactions.js";
import { shelf } from "./shelf.js";

const RECENT = 50;
const panel = document.getElementById("chat-panel");
const log = document.getElementById("chat-log");
const heard = `chat:${document.getElementById("posts").dataset.fight}`;
const lines = () => [...log.querySelectorAll(".chat-line")];
const isOpen = () => panel.offsetHeight > 0;

export let audienceVersion = Number(document.getElementById("reactions-panel").dataset.audience);

export function showAudience(frame) {
  if (frame.version <= audienceVersion) return;
  audienceVersion = frame.version;
  showTallies(frame.tallies);
  panel.classList.toggle("closed", frame.is_closed);

  const wasAtTheEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 40;
  if (frame.is_whole) for (const line of lines()) line.remove();
  for (const html of frame.lines) {
    const line = Object.assign(document.createElement("template"), { innerHTML: html }).content.firstElementChild;
    if (!document.getElementById(line.id)) log.lastElementChild.before(line);
  }
  if (wasAtTheEnd) for (const line of lines().slice(0, -RECENT)) line.remove();
  const earlier = document.getElementById("earlier-chat");
  if (frame.is_whole || lines().length >= RECENT) earlier.hidden = lines().length < RECENT;
  earlier.firstElementChild.search = `?before=${lines()[0]?.dataset.line ?? ""}`;
  showLocalTimes();
  catchUp(wasAtTheEnd);
}

function catchUp(toTheEnd = true) {
  const numbers = lines().map((line) => Number(line.dataset.line));
  if (isOpen()) shelf.put(heard, numbers.at(-1) ?? 0);
  if (isOpen() && toTheEnd) log.scrollTop = log.scrollHeight;
  const unheard = isOpen() ? 0 : numbers.filter((number) => number > (shelf.get(heard) ?? 0)).length;
  for (const button of document.querySelectorAll(".open-chat")) {
    button.querySelector(".unheard").textContent = unheard ? ` (${unheard})` : "";
    button.classList.toggle("fresh", unheard > 0);
    if (numbers.length) button.hidden = false;
  }
}

panel.addEventListener("toggle", () => catchUp());
// Opened from another panel, it would lie on top of that one.
document.addEventListener("click", ({ target }) => target.closest(".open-chat")?.closest("[popover]")?.hidePopover());
// A form that has left the page comes back to the chat, once.
if (location.search === "?chat") {
  history.replaceState(null, "", location.pathname);
  panel.showPopover?.();
}
catchUp();
