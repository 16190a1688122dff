// With a phone's keyboard up, the move's line sits just above it, which leaves the most of the last post in view.
// Most phones shrink only the visual viewport for a keyboard, and no media query can tell that.
import { box } from "./desk.js";

const SHORT = 520;

function fit() {
  const isShort = visualViewport.height * visualViewport.scale < SHORT;
  document.documentElement.classList.toggle("short", isShort);
  if (!isShort || visualViewport.scale > 1.05 || document.activeElement !== box()) return;
  const { bottom } = document.getElementById("send").getBoundingClientRect();
  scrollBy(0, bottom - visualViewport.offsetTop - visualViewport.height);
}

visualViewport.addEventListener("resize", fit);
// Not at once: the box must not move between the press that focuses it and the release.
document.addEventListener("focusin", ({ target }) => target === box() && setTimeout(fit, 150));
fit();
