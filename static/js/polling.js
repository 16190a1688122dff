// Asks for news while there is no socket. A refused socket cannot say why, so this also tells being offline from being shut out.

const FIRST_WAIT = 1_500; // a healthy socket is back by then
const WAIT = 4_000;
const REFUSALS = [403, 404];

/** `onReply` gets the reply's JSON, and `onState` "offline" or "shut out" when there is none. */
export function poller({ address, onReply, onState }) {
  let timer = null; // null while stopped

  async function poll() {
    const round = timer;
    if (!document.hidden) {
      const response = await fetch(address(), { signal: AbortSignal.timeout(20_000) }).catch(() => null);
      const reply = response?.ok && (await response.json().catch(() => null));
      if (timer !== round) return;
      if (reply) onReply(reply);
      else onState(REFUSALS.includes(response?.status) ? "shut out" : "offline");
    }
    if (timer === round) timer = setTimeout(poll, WAIT);
  }

  function stop() {
    clearTimeout(timer);
    timer = null;
  }

  function start(delay = FIRST_WAIT * (1 + Math.random())) {
    timer ??= setTimeout(poll, delay);
  }

  function hurry() {
    if (timer === null) return;
    stop();
    start(0);
  }

  document.addEventListener("visibilitychange", hurry);
  return { start, stop, hurry };
}
