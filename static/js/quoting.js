// Quoting in a reply: words that are selected in a post, or the whole post that this page's link names.
import { box, write } from "./desk.js";

const button = Object.assign(document.createElement("button"), { type: "button", id: "quote", textContent: "Quote this", hidden: true });
let selected = "";

function add(quotation) {
  const text = box().value;
  write(text.includes(quotation.trim()) ? text : `${text.trim() && `${text.trimEnd()}\n\n`}${quotation}`);
  box().focus();
  box().setSelectionRange(box().value.length, box().value.length);
}

function selectedQuotation() {
  const selection = getSelection();
  const prose = selection.anchorNode?.parentElement?.closest("#posts .prose");
  const words = prose && box()?.offsetParent && within(prose, selection.getRangeAt(0));
  if (!words) return "";
  const name = prose.closest(".telling, .post").querySelector("bdi").textContent;
  return `[quote=${name.replaceAll("[", "(").replaceAll("]", ")")}]${words}[/quote]\n`;
}

/** The selected words, less any that run on past this prose: a triple click takes in what follows. */
function within(prose, range) {
  const [inside, all] = [range.cloneRange(), new Range()];
  all.selectNodeContents(prose);
  if (!prose.contains(range.startContainer)) inside.setStart(prose, 0);
  if (!prose.contains(range.endContainer)) inside.setEnd(prose, all.endOffset);
  const copy = inside.cloneContents();
  for (const block of copy.querySelectorAll("p")) block.append("\n\n");
  for (const lineBreak of copy.querySelectorAll("br")) lineBreak.replaceWith("\n");
  return copy.textContent.replace(/\n{3,}/g, "\n\n").trim();
}

document.addEventListener("selectionchange", () => {
  if (button.matches(":active, :focus")) return;
  selected = selectedQuotation();
  button.hidden = !selected;
});
button.addEventListener("mousedown", (event) => event.preventDefault()); // which would end the selection
button.addEventListener("click", () => {
  button.hidden = true;
  add(selected);
});
document.getElementById("latest").after(button);

if (box()?.dataset.quoted) {
  history.replaceState(history.state, "", location.pathname + location.hash); // a reload must not bring it back
  add(box().dataset.quoted); // again, since words that only this browser had may have taken its place
}
