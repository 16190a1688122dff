// The composer: posting, and keeping it in step with the fight. It never replaces what is being written.
import { update } from "./liveforms.js";
import { applyNews, seen } from "./news.js";

const desk = document.getElementById("desk");
const composer = () => document.getElementById("composer");
let sentText;

export function refreshIfBehind() {
  if (!desk || Number(desk.dataset.version) >= seen.version) return;
  if (composer()) update(composer());
  else location.reload(); // with no composer, there is nothing typed to lose
}

desk?.addEventListener("htmx:configRequest", ({ detail }) => {
  if (!composer()?.contains(detail.elt)) return;
  Object.assign(detail.parameters, { after: seen.change, version: seen.version, desk: desk.dataset.version });
  sentText = composer().elements.text.value;
});

desk?.addEventListener("htmx:afterSwap", () => {
  const news = document.getElementById("news");
  if (news) applyNews(JSON.parse(news.textContent));
  news?.remove();
  refreshIfBehind();
});

// The server raises these two.
document.addEventListener("changed", () => (composer() ? update(composer()) : location.reload()));

document.addEventListener("posted", ({ detail }) => {
  const box = composer().elements.text;
  // Whatever was typed while the post was on its way stays.
  if (box.value.startsWith(sentText)) box.value = box.value.slice(sentText.length);
  box.dispatchEvent(new Event("input", { bubbles: true }));
  for (const fold of desk.querySelectorAll("details")) fold.open = false;
  const post = document.getElementById(`post-${detail.number}`);
  (post?.querySelector(".referee") ?? post)?.scrollIntoView({ block: "nearest" });
});
