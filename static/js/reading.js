// How a reader likes the thread shown, and keeping a reader's place.
import { shelf } from "./shelf.js";

const posts = document.getElementById("posts");
const place = `read:${posts.dataset.fight}`;

for (const choice of document.querySelectorAll("#story-only, #all-open")) {
  choice.checked = Boolean(shelf.get(choice.id));
  choice.addEventListener("change", () => shelf.put(choice.id, choice.checked));
}

export const lastShown = () => Number([...posts.querySelectorAll(".post")].at(-1)?.dataset.number ?? 0);

// The server keeps a player's place. A spectator's is kept here.
const unread = document.getElementById("unread");
const next = shelf.get(place) + 1;
if (!document.getElementById("desk") && next > 1 && next <= lastShown()) {
  Object.assign(unread, { href: `?post=${next}#post-${next}`, hidden: false });
}
unread.addEventListener("click", (event) => {
  if (!document.querySelector(unread.hash)) return;
  event.preventDefault();
  location.hash = unread.hash;
});

let reported = 0;

export function keepPlace(send) {
  if (document.hidden || lastShown() <= reported) return;
  shelf.put(place, Math.max(shelf.get(place), lastShown()));
  if (send(`read ${lastShown()}`)) reported = lastShown();
}
