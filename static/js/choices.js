// The move's choices: a sheet that rises over a phone's page, or a column beside the box on a wide screen.
import { CHOICE, box, composer } from "./desk.js";

const desk = document.getElementById("desk");
const wide = matchMedia("(min-width: 64rem)");
const sheet = () => document.getElementById("move");
let wasOpen = false;

function rest() {
  if (sheet()) sheet().open = wide.matches;
}

function close() {
  rest();
  sheet().querySelector("summary").focus();
}

const isOverThePage = () => sheet()?.open && !wide.matches;

document.addEventListener("click", ({ target }) => {
  if (!isOverThePage()) return;
  if (target.id === "done") close();
  else if (target.isConnected && !target.closest("#send")) rest();
});
desk.addEventListener("focusin", ({ target }) => target === box() && rest());
desk.addEventListener("keydown", ({ key }) => key === "Escape" && isOverThePage() && close());

// Whoever picks a choice has seen what their post is now for.
desk.addEventListener("input", ({ target }) => {
  if (CHOICE.test(target.name) && target.form === composer()) composer().elements.changed.value = "";
});

desk.addEventListener("htmx:beforeSwap", () => (wasOpen = sheet()?.open));
desk.addEventListener("htmx:afterSwap", ({ detail }) => {
  // A fault in the move opens it, but not over someone who is only writing.
  if (wide.matches || (!wasOpen && detail.requestConfig.elt.hasAttribute("data-updater") && document.activeElement === box())) rest();
  if (sheet()?.open && detail.requestConfig.elt === composer()) sheet().querySelector(".error")?.scrollIntoView({ block: "nearest" });
});

function closeMenu() {
  for (const fold of desk.querySelectorAll("#menu details")) fold.open = false;
}

// Not over someone who is typing their next roll. What was sent has left its box by then.
const isMenuInUse = () => [...desk.querySelectorAll("#menu [data-clears]")].some(({ value }) => value);
document.addEventListener("changed", () => setTimeout(() => isMenuInUse() || closeMenu()));
document.addEventListener("posted", () => {
  for (const fold of desk.querySelectorAll(".fold:not(#odds)")) fold.open = false;
  closeMenu();
  rest();
});

wide.addEventListener("change", rest);
if (wide.matches) rest();
