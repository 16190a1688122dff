// A prose box's tools: marks, the preview, the word count, and Ctrl+Enter.
import { postForm } from "./liveforms.js";
import { countWords } from "./words.js";

const LONGEST_POST = 20_000;
const box = () => document.querySelector("[data-prose]");
let timer;

document.addEventListener("click", ({ target }) => {
  const button = target.closest(".toolbar button");
  if (!button) return;
  if (!button.dataset.preview) return mark(button.dataset);
  button.ariaPressed = String(button.ariaPressed !== "true");
  preview();
});

// Pressing a mark must not take the keyboard away.
document.addEventListener("mousedown", (event) => event.target.closest(".toolbar") && event.preventDefault());

document.addEventListener("input", ({ target }) => {
  if (target !== box()) return;
  if (!target.value) count(); // words that have been posted leave no count behind
  clearTimeout(timer);
  timer = setTimeout(() => (count(), preview()), 300);
});

document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey) || event.isComposing) return;
  const button = box()?.form.querySelector("[data-main]");
  if (![box(), button].includes(event.target)) return;
  event.preventDefault();
  // With no words, or a button that is new since the writer looked, it only leads there: Enter alone then posts.
  if (box().value.trim() && button.dataset.main !== "new") button.click();
  else button.focus();
});

function mark({ open, close, long }) {
  const { value, selectionStart, selectionEnd } = box();
  const selected = value.slice(selectionStart, selectionEnd);
  const inner = selected.trim();
  const start = inner ? selectionStart + selected.indexOf(inner) : selectionEnd;
  const end = start + inner.length;
  // Stars work only at the edges of words, and within a paragraph. Tags work anywhere.
  const inWord = /[\p{L}\p{N}*]/u.test((value[start - 1] ?? "") + (value[end] ?? ""));
  if (long && (inWord || inner.includes("\n"))) [open, close] = [`[${long}]`, `[/${long}]`];
  box().focus();
  box().setSelectionRange(start, end);
  document.execCommand("insertText", false, open + inner + close); // the one way that Undo can undo
  box().setSelectionRange(start + open.length, end + open.length);
}

function count() {
  const text = box().value;
  const total = countWords(text);
  const spare = LONGEST_POST - [...text].length;
  const limit = spare < 0 ? ` · ${-spare} characters too long` : spare < 2000 ? ` · ${spare} characters left` : "";
  const fault = lengthFault(total);
  const words = document.getElementById("words");
  words.textContent = total ? `${total} word${total === 1 ? "" : "s"}${fault}${limit}` : "";
  words.classList.toggle("amiss", Boolean(fault));
}

/** Against the rules' own limits, if they have any. */
function lengthFault(total) {
  const { leastWords, mostWords } = document.getElementById("drawn-with")?.dataset ?? {};
  if (total < leastWords) return ` · ${leastWords - total} more needed`;
  return mostWords > 0 && total > mostWords ? ` · ${total - mostWords} too many` : "";
}

async function preview() {
  const button = document.querySelector("[data-preview]");
  const pane = document.getElementById("preview");
  pane.hidden = button.ariaPressed !== "true";
  if (pane.hidden) return;
  const text = box().value;
  const response = await postForm(button.dataset.preview, [["text", text], ["marks", box().dataset.marks ?? ""]]);
  const html = response?.ok ? await response.text() : '<p class="error">The preview cannot be fetched just now.</p>';
  if (text === box().value) pane.innerHTML = html;
}

if (box()) count();
document.addEventListener("htmx:afterSwap", () => box() && count());
