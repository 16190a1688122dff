// A fight's page, kept live.
import { audienceVersion, showAudience } from "./audience.js";
import { refreshIfBehind } from "./desk.js";
import { noteContact } from "./liveforms.js";
import { applyNews, seen } from "./news.js";
import { showLocalTimes } from "./page.js";
import { poller } from "./polling.js";
import { offerReactions, showRefusal, showTallies } from "./reactions.js";
import { keepPlace, lastShown } from "./reading.js";
import { keepConnected } from "./socket.js";
import { reportWriting, showPresence, showTalk, talkVersion } from "./table.js";

const STATES = { live: "", polling: "", offline: "Offline. Reconnecting…", "shut out": "This page is no longer live." };
const connection = document.getElementById("connection");
const player = Number(document.getElementById("own")?.dataset.player) || null;

const writing = reportWriting((text) => socket.send(text));

const polling = poller({
  address: () => `news.json?${new URLSearchParams({ after: seen.change, version: seen.version, remark: talkVersion(), read: lastShown(), audience: audienceVersion })}`,
  onState: show,
  onReply(reply) {
    if (reply.player !== player) return show("shut out"); // someone else has logged in
    show("polling");
    socket.resume();
    reply.frames.forEach(take);
    if (reply.frames.some((frame) => frame.more)) polling.hurry();
  },
});

const socket = keepConnected({
  address() {
    writing.onNewSocket();
    return `${document.getElementById("posts").dataset.socket}?after=${seen.change}&audience=${audienceVersion}`;
  },
  onState(state) {
    if (state === "live") {
      polling.stop();
      return show(state);
    }
    polling.start();
    if (state !== "connecting" && connection.dataset.state === "live") polling.hurry();
  },
  onFrame(frame) {
    writing.report();
    if (!take(frame)) socket.reconnect();
  },
});

offerReactions({ send: socket.send, onPosted: polling.hurry });
document.getElementById("chat-panel").addEventListener("htmx:afterRequest", polling.hurry);

/** Says whether the frame followed on from what the page had. */
function take(frame) {
  if (frame.type === "talk") showTalk(frame.html);
  else if (frame.type === "audience") showAudience(frame);
  else if (frame.type === "reaction refused") showRefusal(frame);
  else if (frame.type === "news" ? !applyNews(frame) : frame.change > seen.change) return false;
  if (frame.type === "beat") showCompany(frame);
  if (frame.type === "news") showTallies();
  keepPlace(socket.send);
  refreshIfBehind();
  return true;
}

function show(state) {
  if (connection.dataset.state !== state) connection.textContent = STATES[state];
  connection.dataset.state = state;
  if (state !== "live") showCompany({});
  if (!STATES[state]) noteContact();
  if (state !== "shut out") return;
  socket.stop();
  if (!player) polling.stop(); // a revoked link never comes back, but a login can
}

function showCompany({ watching, players }) {
  document.getElementById("watching").textContent = watching ? `${watching} watching` : "";
  showPresence(players);
}

// Links to a post must land below the status bar, however tall that is.
new ResizeObserver(([{ target }]) => {
  document.documentElement.style.setProperty("--bar-height", `${target.offsetHeight}px`);
}).observe(document.querySelector(".sticky"));

document.getElementById("posts").addEventListener("htmx:load", showLocalTimes);

// Safari before 17 and Firefox before 125.
if (!("popover" in HTMLElement.prototype)) import("../vendor/popover.min.js");
