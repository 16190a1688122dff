// A socket that keeps coming back. The server's heartbeat shows when a connection has died without closing.

const SHUT_OUT = 4404;
const SILENCE = 40_000;
const LONGEST_WAIT = 8_000;

/** `address` is called for each attempt, so that it can say where the page has got to. */
export function keepConnected({ address, onFrame, onState }) {
  let socket, timer;
  let failures = 0;
  let shutOut = false;

  function connect() {
    if (shutOut) return;
    hangUp();
    onState("connecting");
    socket = new WebSocket(new URL(address(), location.href.replace(/^http/, "ws")));
    socket.onmessage = ({ data }) => {
      failures = 0;
      after(SILENCE, lost);
      onState("live");
      onFrame(JSON.parse(data));
    };
    socket.onclose = ({ code }) => {
      shutOut = code === SHUT_OUT;
      lost();
    };
    after(SILENCE, lost);
  }

  function lost() {
    hangUp();
    onState(shutOut ? "shut out" : "offline");
    // The random share keeps a crowd from coming back all at once.
    after(Math.min(LONGEST_WAIT, 400 * 2 ** failures++) * (0.5 + Math.random() / 2), connect);
  }

  function stop() {
    shutOut = true;
    hangUp();
  }

  function resume() {
    if (!shutOut) return;
    shutOut = false;
    connect();
  }

  function send(text) {
    const isOpen = socket?.readyState === WebSocket.OPEN;
    if (isOpen) socket.send(text);
    return isOpen;
  }

  function hangUp() {
    if (!socket) return;
    socket.onmessage = socket.onclose = null;
    socket.close();
    socket = null;
  }

  function after(delay, action) {
    clearTimeout(timer);
    timer = setTimeout(action, delay);
  }

  addEventListener("online", connect);
  addEventListener("offline", lost);
  // A phone freezes a hidden page, and its socket may have died meanwhile.
  document.addEventListener("visibilitychange", () => document.hidden || connect());
  connect();
  return { reconnect: connect, send, stop, resume };
}
