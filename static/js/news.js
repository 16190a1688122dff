// Keeps the shared parts of a fight's page equal to a fresh one: the posts, the status bar and the rest.
import { announce, morph, showLocalTimes } from "./page.js";
import { followReader } from "./retelling.js";

const ARRIVAL = 1_500; // how long a new post's dice and stage may move for
const posts = document.getElementById("posts");
const toLatest = document.querySelector(".to-latest");
const latest = document.getElementById("latest");

/** How far this page has got. */
export const seen = { change: Number(posts.dataset.change), version: Number(posts.dataset.version) };

/** Applies a frame, and says whether the page is then up to date with it. */
export function applyNews(frame) {
  if (frame.after > seen.change) return false;
  if (frame.version < seen.version) return true;
  if (seen.version < frame.since) return false; // the frame leaves out what last changed in that version
  keepingPlace(() => {
    frame.posts.forEach(place);
    for (const part of frame.parts.flatMap((html) => [...parsed(html).children])) {
      const old = document.getElementById(part.id);
      if (old) morph(old, part);
    }
    followReader({ isRedrawn: true });
  });
  showLocalTimes();
  seen.change = Math.max(seen.change, frame.change);
  if (!frame.more) seen.version = frame.version;
  return true;
}

function place({ number, html }) {
  const old = document.getElementById(`post-${number}`);
  const post = parsed(html).firstElementChild;
  if (post.querySelector(".withheld")) announce(""); // which may still hold its words
  if (old?.matches(".arrived")) post.classList.add("arrived"); // its writer hears of it twice, by socket and by reply
  if (old) return morph(old, post);
  const first = Number(document.getElementById("older")?.dataset.first ?? 1);
  if (number < first || document.getElementById("newer")) return;

  posts.insertBefore(post, [...posts.children].find((other) => Number(other.dataset.number) > number) ?? null);
  post.classList.add("arrived");
  setTimeout(() => post.classList.remove("arrived"), ARRIVAL);
  toLatest.classList.toggle("fresh", latest.getBoundingClientRect().top > innerHeight);
  announce(`New post. ${post.innerText.slice(0, 400)} ${document.querySelector(".turn").innerText}`);
}

/** Someone who is writing or choosing must not have the desk pushed from under them, unless they have scrolled away. */
function keepingPlace(change) {
  const desk = document.activeElement.closest("#desk");
  const before = desk?.getBoundingClientRect().top;
  change();
  if (before < innerHeight) scrollBy(0, desk.getBoundingClientRect().top - before);
}

function parsed(html) {
  return Object.assign(document.createElement("template"), { innerHTML: html }).content;
}

function dimOnceReached(sightings) {
  if (sightings.at(-1).isIntersecting) toLatest.classList.remove("fresh");
}

// The margin counts a jump past the end, into the composer, as reaching it.
new IntersectionObserver(dimOnceReached, { rootMargin: "100000px 0px 0px" }).observe(latest);
