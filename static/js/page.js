// Small things that several scripts do to the page.

/** Makes `element` match `html`, but keeps focus, what is being typed, and which folds are open. */
export function morph(element, html) {
  Idiomorph.morph(element, html, {
    ignoreActiveValue: document.activeElement.matches("textarea, input:not([type])"),
    callbacks: {
      beforeNodeMorphed: (old, fresh) => !old.hasAttribute?.("data-keep") && !fresh.hasAttribute?.("data-unchanged"),
      beforeAttributeUpdated: (name) => name !== "open",
    },
  });
  showLocalTimes();
}

export function announce(text) {
  document.getElementById("announcer").textContent = text;
}

export function showLocalTimes() {
  const format = new Intl.DateTimeFormat(undefined, { day: "numeric", month: "short", hour: "numeric", minute: "2-digit" });
  for (const time of document.querySelectorAll("time:not([title])")) {
    const moment = new Date(time.dateTime);
    time.textContent = format.format(moment);
    time.title = moment.toLocaleString(undefined, { dateStyle: "full", timeStyle: "long" });
  }
}
