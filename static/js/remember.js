// Words that were left unsaved, such as an edit or a ruling's reason, come back with a notice and can be discarded.
import { shelf, tabShelf } from "./shelf.js";

const notice = document.getElementById("unsent");

function remember(form, box) {
  const key = `unsent:${notice.dataset.player}:${location.pathname}${location.search}`;
  const kept = shelf.get(key);
  if (kept && kept.text.trim() !== box.defaultValue.trim()) [box.value, notice.hidden] = [kept.text, false];
  else shelf.drop(key);

  box.addEventListener("input", () => shelf.put(key, { text: box.value }));
  form.addEventListener("submit", () => shelf.put(key, { text: box.value, isSent: true }));
  form.addEventListener("click", ({ target }) => {
    if (!target.matches("[data-discard]")) return;
    [box.value, notice.hidden] = [box.defaultValue, true];
    box.dispatchEvent(new Event("input", { bubbles: true }));
    shelf.drop(key);
  });
}

// Each of these forms leads back to the fight once it has gone through. Until then, the words are kept.
if (document.getElementById("posts")) shelf.keys("unsent:").filter((key) => shelf.get(key)?.isSent).forEach(shelf.drop);
if (notice) remember(notice.closest("form"), notice.closest("form").elements.text);

document.querySelector("[data-logout]")?.addEventListener("submit", () => {
  for (const each of [shelf, tabShelf]) each.keys("").forEach(each.drop);
});
