/** Makes a change to the page, and scrolls so that whatever has the focus stays where it was. */
export function keepingStill(change) {
  const held = document.activeElement;
  const top = held.getBoundingClientRect().top;
  change();
  if (held.isConnected && held.matches("input, select")) scrollBy(0, held.getBoundingClientRect().top - top);
}
