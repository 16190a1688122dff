// Reactions to posts. One panel serves them all, and a tap goes by the socket, where the server gathers a crowd's.
import { postForm } from "./liveforms.js";

const panel = document.getElementById("reactions-panel");
const form = panel.querySelector("form");
const buttons = [...form.elements.choice];
const trouble = form.querySelector("[data-trouble]");
const tallies = new Map(); // by post, for those that reach the page after their reactions
let link; // of the post that the panel is open for

const linkOf = (number) => document.getElementById(`reactions-${number}`);
const numberOf = (each) => each.closest(".post").dataset.number;
const feelingOf = (button) => button.value.split(" ")[1];
const ownOf = (each) => new Set(each.dataset.own?.split(" ").filter(Boolean));

export function showTallies(changed = {}) {
  for (const [number, tally] of Object.entries(changed)) tallies.set(number, tally);
  for (const [number, { label, figures }] of tallies) {
    const each = linkOf(number);
    if (!each) continue;
    [each.textContent, each.dataset.figures] = [label, figures];
    tallies.delete(number);
  }
  if (link) fillPanel();
}

export function showRefusal({ why, undone }) {
  for (const [number, feeling, isOn] of undone) if (linkOf(number)) setOwn(linkOf(number), feeling, isOn);
  open(linkOf(undone.at(-1)[0]) ?? link, why);
}

/** `send` says whether there was a socket to take it. `onPosted` is called if it went without one. */
export function offerReactions({ send, onPosted }) {
  document.getElementById("posts").addEventListener("click", (event) => {
    const tapped = event.target.closest(".reactions");
    if (!tapped || !panel.showPopover) return;
    event.preventDefault();
    open(tapped);
  });

  form.addEventListener("submit", async (event) => {
    if (form.querySelector(".field, .notice")) return; // a stranger comes back with a name
    event.preventDefault();
    const choice = event.submitter.value;
    const [[way, feeling], number] = [choice.split(" "), numberOf(link)];
    setOwn(link, feeling, way === "on");
    panel.hidePopover();
    if (send(`react ${way} ${number} ${feeling}`)) return;
    const response = await postForm(form.action, { choice }, { "HX-Request": "true" });
    if (response?.ok) return onPosted();
    const why = [409, 429].includes(response?.status) ? await response.text() : "That was not saved. Try again in a moment.";
    showRefusal({ why, undone: [[number, feeling, way !== "on"]] });
  });
}

function open(tapped, why = "") {
  if (!tapped) return;
  link = tapped;
  form.action = link.href;
  panel.querySelector("h2").textContent = `React to post ${numberOf(link)}`;
  fillPanel();
  trouble.textContent = why;
  panel.togglePopover(true);
  if (!why) (form.elements.player_name ?? buttons[0]).focus({ preventScroll: true });
}

function fillPanel() {
  const [figures, own] = [link.dataset.figures?.split(" ") ?? [], ownOf(link)];
  buttons.forEach((button, index) => {
    const feeling = feelingOf(button);
    button.setAttribute("aria-pressed", own.has(feeling));
    button.value = `${own.has(feeling) ? "off" : "on"} ${feeling}`;
    button.querySelector("small").textContent = Number(figures[index]) || "";
  });
}

function setOwn(each, feeling, isOn) {
  const own = ownOf(each);
  own[isOn ? "add" : "delete"](feeling);
  each.dataset.own = [...own].join(" ");
}
