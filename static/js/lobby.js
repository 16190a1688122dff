// The lobby's lists and a tournament's bracket, kept live. The socket only says "look again", since what is listed differs by reader.
import { announce, morph } from "./page.js";
import { keepConnected } from "./socket.js";

const STATES = { live: "", offline: "Offline. Reconnecting…", "shut out": "This page is no longer live." };
const listing = document.getElementById("listing");
const filters = document.getElementById("filters");
const connection = document.getElementById("connection");
let looking;

async function lookAgain() {
  looking?.abort();
  looking = new AbortController();
  // If this fails, the socket's next heartbeat brings another try.
  const html = await fetch(location.href, { signal: looking.signal }).then((reply) => reply.text()).catch(() => "");
  const fresh = new DOMParser().parseFromString(html, "text/html").getElementById("listing");
  if (fresh) morph(listing, fresh);
  return Boolean(fresh);
}

filters?.addEventListener("change", async () => {
  const chosen = new URLSearchParams([...new FormData(filters)].filter(([, value]) => value));
  history.replaceState(null, "", chosen.size ? `?${chosen}` : location.pathname);
  for (const error of filters.querySelectorAll(".error")) error.remove();
  if (await lookAgain()) announce(`${listing.querySelectorAll("li").length} shown`);
});

keepConnected({
  address: () => listing.dataset.socket,
  onState(state) {
    if (state !== "connecting") connection.textContent = STATES[state];
    if (state === "offline" && !document.hidden) lookAgain(); // some networks let no socket through
  },
  onFrame: () => document.hidden || lookAgain(),
});
