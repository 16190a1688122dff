// In a finished fight the bar follows the reader, so that it never gives away what they have yet to read.
import { morph } from "./page.js";

const READING_LINE = 0.6; // of the screen's height. A post that ends above it has been read
const bar = document.querySelector(".sticky.retold");
let shown;

/** `isRedrawn` says that news has put the final status in the bar. */
export function followReader({ isRedrawn = false } = {}) {
  if (!bar) return;
  const now = reached();
  if (now === shown && !isRedrawn) return;
  shown = now;
  for (const readings of now.content.children) morph(document.getElementById(readings.id), readings.cloneNode(true));
  document.getElementById("reached").textContent = now.dataset.place;
  bar.classList.toggle("before-the-end", !("ending" in now.dataset));
}

function reached() {
  const moments = [...document.querySelectorAll("template.then")];
  if (document.querySelector("#newer, #ending").getBoundingClientRect().top < innerHeight) return moments.at(-1);
  const isRead = ({ previousElementSibling: post }) => post?.offsetHeight && post.getBoundingClientRect().bottom < READING_LINE * innerHeight;
  return moments.findLast(isRead) ?? moments[0];
}

if (bar) {
  for (const event of ["scroll", "resize", "htmx:load"]) addEventListener(event, () => followReader(), { passive: true });
  followReader();
}
