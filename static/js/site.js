// What every page has. All of it is optional: each form also works as a plain POST.
import "./detours.js";
import "./liveforms.js";
import "./remember.js";
import "./writing.js";
import { announce, showLocalTimes } from "./page.js";

document.documentElement.classList.add("js");
showLocalTimes();

// A stepper's buttons.
document.addEventListener("click", ({ target }) => {
  const step = target.closest("[data-step]");
  if (!step) return;
  const { low, high, canBeEmpty } = step.parentElement.dataset;
  const input = step.parentElement.querySelector("input");
  if (input.disabled) return;
  const wanted = (parseFloat(input.value || input.placeholder) || 0) + Number(step.dataset.step);
  const allowed = Math.max(Number(low), Math.min(Number(high), wanted));
  // Empty has a place among the numbers: that of the one it stands for, or else below the lowest.
  const isEmpty = input.placeholder ? String(allowed) === input.placeholder : step.dataset.step < 0 && wanted < low;
  input.value = canBeEmpty !== undefined && isEmpty ? "" : allowed;
  input.dispatchEvent(new Event("input", { bubbles: true }));
});

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-copy]");
  if (!button) return;
  await copy(button.dataset.copy, button);
  button.dataset.label ??= button.textContent;
  button.textContent = "Copied";
  announce("Copied");
  setTimeout(() => (button.textContent = button.dataset.label), 2000);
});

async function copy(text, button) {
  if (navigator.clipboard) return navigator.clipboard.writeText(text);
  // A site on a home network has no HTTPS, and so no clipboard API.
  const scratch = Object.assign(document.createElement("textarea"), { value: text, className: "unseen" });
  button.after(scratch);
  scratch.select();
  document.execCommand("copy");
  scratch.remove();
  button.focus();
}

// Refuse an oversized file now, not after its upload.
document.addEventListener("change", ({ target: input }) => {
  if (!input.dataset.largest) return;
  input.parentElement.querySelector(".error")?.remove();
  if ([...input.files].reduce((sum, file) => sum + file.size, 0) > Number(input.dataset.largest)) {
    input.value = "";
    input.after(Object.assign(document.createElement("p"), { className: "error", role: "alert", textContent: input.dataset.tooLarge }));
  }
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented) return;
  if (form.classList.contains("sent")) return event.preventDefault();
  form.classList.add("sent");
  setTimeout(() => form.classList.remove("sent"), 4000);
  // This browser's share of the fair dice.
  for (const salt of form.querySelectorAll("[data-salt]")) salt.value = crypto.getRandomValues(new Uint32Array(3)).join("-");
});

// A form that came back with errors opens at the first of them.
document.querySelector("form .error:not(:empty)")?.scrollIntoView({ block: "center" });
