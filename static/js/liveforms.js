// Forms whose fields follow from the answers so far. The server draws them; this asks it to, after each change.
import { morph } from "./page.js";

const PAUSE = 120;
const TROUBLE = {
  0: "The site cannot be reached. Nothing you typed is lost: try again in a moment.",
  403: "This page had expired, and is now renewed. Nothing you typed is lost: try again.",
  404: "This browser is no longer logged in here. Get back in from another tab, then try again.",
};
const BACK = "That did not go through, but the site is back. Nothing you typed is lost: try again.";
const OUT_OF_TOUCH = [0, 404, 502, 503, 504];

let unanswered; // the last request that failed for want of a connection or a login
let edits = 0;
let timer;
let unasked; // the sender of a request that the player knows nothing of
const reasons = new Set();

/** Asks for the form again, as soon as no other request of its own is under way, if it `isWanted` still. */
export function update(form, isWanted = () => true) {
  clearTimeout(timer);
  if (unasked) htmx.trigger(unasked, "htmx:abort");
  reasons.add(isWanted);
  form.ariaBusy = "true";
  timer = setTimeout(() => {
    if (form.matches(".htmx-request, :has(.htmx-request)")) return update(form, isWanted);
    if ([...reasons].some((holds) => holds())) htmx.trigger(form.querySelector("[data-updater]"), "update");
    reasons.clear();
    form.ariaBusy = null;
  }, PAUSE);
}

/** Offers another address the chance to draw the form again. That gives way to any other request, and fails in silence. */
export function updateUnasked(form, path) {
  htmx.trigger(form.querySelector("[data-updater]"), "update", { path });
}

export function isUpdating(form) {
  return form.matches("[aria-busy=true], :has(.htmx-request)");
}

/** The response, or null if there was none. */
export async function postForm(url, pairs, headers = {}) {
  const request = { method: "POST", body: new URLSearchParams(pairs), headers: { "X-CSRFToken": csrfToken(), ...headers } };
  const response = await fetch(url, { ...request, signal: AbortSignal.timeout(20_000) }).catch(() => null);
  if (response?.ok) noteContact();
  return response;
}

/** The site has answered, so a message that it does not is no longer true. */
export function noteContact() {
  const { place, sender } = unanswered ?? {};
  unanswered = null;
  if (!place?.textContent) return;
  if (sender.hasAttribute("data-updater") && sender.isConnected) update(sender.closest("form"));
  else place.textContent = BACK;
}

function csrfToken() {
  return document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1];
}

htmx.defineExtension("morph", {
  handleSwap(style, target, fragment) {
    if (style !== "morph") return false;
    morph(target, fragment.firstElementChild);
    for (const fold of target.querySelectorAll("details:has(.error)")) fold.open = true;
    return [target];
  },
});
document.body.setAttribute("hx-ext", "morph");

document.addEventListener("input", ({ target }) => {
  if (!target.closest("[data-updates]")) return;
  edits += 1;
  update(target.form);
});

document.addEventListener("htmx:configRequest", ({ detail }) => {
  detail.editsWhenSent = edits;
  // An empty hx-post means the page's own address, and htmx would scroll to its anchor after every reply.
  detail.path = detail.path.split("#")[0];
  const path = detail.triggeringEvent?.detail?.path;
  if (path) [detail.path, detail.isUnasked, unasked] = [path, true, detail.elt];
  // The cookie outlives the page's own token, which a login in another tab replaces.
  if (detail.verb === "post" && csrfToken()) detail.parameters.csrfmiddlewaretoken = csrfToken();
});

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.requestConfig.isUnasked) unasked = null;
});

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const { elt, editsWhenSent } = detail.requestConfig;
  // The player has changed something since, which this answer would undo. Another is on its way.
  if (elt.hasAttribute("data-updater") && editsWhenSent !== edits) detail.shouldSwap = false;
});

const sent = new WeakMap(); // what each box that empties itself held when its form last went

document.addEventListener("htmx:beforeSend", ({ target }) => {
  for (const box of target.closest("form")?.querySelectorAll("[data-clears]") ?? []) sent.set(box, box.value);
});

/** Takes what was sent out of a form's boxes. Whatever was typed while it was on its way stays. */
export function clearSent(form) {
  for (const box of form.querySelectorAll("[data-clears]")) {
    if (box.value.startsWith(sent.get(box))) box.value = box.value.slice(sent.get(box).length).trimStart();
  }
}

document.addEventListener("taken", ({ target: form, detail }) => {
  clearSent(form);
  form.elements.key.value = detail.key;
});

for (const failure of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
  document.addEventListener(failure, ({ target, detail }) => {
    const { xhr } = detail;
    if (detail.requestConfig.isUnasked) return;
    const place = target.closest("form")?.querySelector("[data-trouble]") ?? document.getElementById("control-trouble");
    const isOurs = xhr.status < 500 || xhr.getResponseHeader("Retry-After"); // and not a proxy's
    const explained = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain") && isOurs && xhr.responseText;
    unanswered = OUT_OF_TOUCH.includes(xhr.status) && !explained ? { place, sender: detail.requestConfig.elt } : null;
    if (place) place.textContent = explained || (TROUBLE[xhr.status] ?? "Something broke on the site. Nothing you typed is lost: try again.");
  });
}

document.addEventListener("htmx:beforeSend", ({ target, detail }) => {
  if (!detail.requestConfig.isUnasked) target.closest("form")?.querySelector("[data-trouble]")?.replaceChildren();
});
