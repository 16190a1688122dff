// A fight's page, kept live.
import { refreshIfBehind } from "./desk.js";
import { applyNews, seen } from "./news.js";
import { showLocalTimes } from "./page.js";
import { keepPlace } from "./reading.js";
import { keepConnected } from "./socket.js";
import { reportWriting, showPresence, showTalk } from "./table.js";

const STATES = { live: "", offline: "Offline. Reconnecting…", "shut out": "This page is no longer live for you." };
const connection = document.getElementById("connection");

const writing = reportWriting((text) => socket.send(text));
const socket = keepConnected({
  address() {
    writing.onNewSocket();
    return `${document.getElementById("posts").dataset.socket}?after=${seen.change}`;
  },
  onState(state) {
    if (connection.dataset.state !== state) connection.textContent = STATES[state];
    connection.dataset.state = state;
  },
  onFrame(frame) {
    writing.report();
    if (frame.type === "talk") return showTalk(frame.html);
    const inStep = frame.type === "news" ? applyNews(frame) : frame.change <= seen.change;
    if (!inStep) return socket.reconnect();
    if (frame.type === "beat") {
      document.getElementById("watching").textContent = frame.watching ? `${frame.watching} watching` : "";
      showPresence(frame.players);
    }
    keepPlace(socket.send);
    refreshIfBehind();
  },
});

// Links to a post must land below the status bar, however tall that is.
new ResizeObserver(([{ target }]) => {
  document.documentElement.style.setProperty("--bar-height", `${target.offsetHeight}px`);
}).observe(document.querySelector(".sticky"));

document.getElementById("posts").addEventListener("htmx:load", showLocalTimes);
