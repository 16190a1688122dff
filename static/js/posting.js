// A press of the move's button means what the page said a moment before. So the button waits out that moment
// after a suggestion changes the move, and after a post, when a second press would make the next move with no words.
import { box } from "./desk.js";

const A_MOMENT = 700;
const desk = document.getElementById("desk");
const button = () => document.getElementById("do-move");
const line = () => document.getElementById("move-words")?.textContent;
let lineBefore, timer;
let suggestedAt = -Infinity;
let postedAt = -Infinity;

function holdBack() {
  const wait = Math.max(suggestedAt, box()?.value.trim() ? -Infinity : postedAt) + A_MOMENT - performance.now();
  if (wait > 0) button()?.setAttribute("aria-disabled", "true");
  else button()?.removeAttribute("aria-disabled");
  clearTimeout(timer);
  if (wait > 0) timer = setTimeout(holdBack, wait);
}

desk.addEventListener("click", (event) => event.target.closest("[aria-disabled=true]") && event.preventDefault(), true);
desk.addEventListener("input", holdBack);
desk.addEventListener("htmx:beforeSwap", () => (lineBefore = line()));
desk.addEventListener("htmx:afterSwap", ({ detail }) => {
  if (detail.requestConfig.isUnasked && line() !== lineBefore) suggestedAt = performance.now();
  holdBack();
});

document.addEventListener("posted", ({ detail }) => {
  postedAt = performance.now();
  holdBack();
  // Enter would press a button that kept the focus. A finger has no such habit, and would only get the keyboard.
  if (document.activeElement.matches("[name=do]:focus-visible")) box().focus({ preventScroll: true });
  document.getElementById("send").scrollIntoView({ block: "nearest" });
  const post = document.getElementById(detail.number ? `post-${detail.number}` : "sealed");
  (post?.querySelector(".exchange") ?? post)?.scrollIntoView({ block: "nearest" });
});
