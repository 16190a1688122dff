// The icons for a post close once one is tapped, or the writer turns to anything else.
const icons = () => document.querySelector("#icons[open]");

function close() {
  if (icons().contains(document.activeElement)) icons().querySelector("summary").focus();
  icons().open = false;
}

document.addEventListener("click", ({ target, detail: taps }) => {
  // An arrow key clicks each icon that it passes.
  if (icons() && (!icons().contains(target) || (target.type === "radio" && taps))) close();
});
document.addEventListener("focusin", ({ target }) => icons() && target.id === "text" && close());
document.addEventListener("keydown", (event) => {
  if (!icons() || !(event.key === "Escape" || (event.key === "Enter" && event.target.type === "radio"))) return;
  event.preventDefault();
  close();
});
