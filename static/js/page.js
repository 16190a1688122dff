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

const DAY = { day: "numeric", month: "short" };
const HOUR = { hour: "numeric", minute: "2-digit" };
const [day, hour, dayAndHour] = [DAY, HOUR, { ...DAY, ...HOUR }].map((parts) => new Intl.DateTimeFormat(undefined, parts));

/** A brief time gives only the hour if it is today, or else only the day. */
export function showLocalTimes() {
  for (const time of document.querySelectorAll("time:not([title])")) {
    const moment = new Date(time.dateTime);
    const isToday = moment.toDateString() === new Date().toDateString();
    const format = "brief" in time.dataset ? (isToday ? hour : day) : dayAndHour;
    time.textContent = format.format(moment);
    time.title = moment.toLocaleString(undefined, { dateStyle: "full", timeStyle: "long" });
  }
}
