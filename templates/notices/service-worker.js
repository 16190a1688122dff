// Shows pushes while the site is closed. It caches nothing, and stands in the way of no request.
// {% load static %}

addEventListener("install", () => skipWaiting());

// Every push is shown: Safari ends the subscription of a site that keeps one quiet.
addEventListener("push", (event) => {
  const { title, body, path, tag } = event.data.json();
  const look = { icon: "{{ site_settings.icons.small }}", badge: "{% static 'icons/badge.png' %}" };
  event.waitUntil(registration.showNotification(title, { body, tag, renotify: true, data: path, ...look }));
});

addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(show(new URL(event.notification.data, location.origin)));
});

// Browsers replace subscriptions, and some never say so. So each page that opens asks for a check, too.
let renewal = Promise.resolve();
for (const occasion of ["pushsubscriptionchange", "message"]) {
  addEventListener(occasion, (event) => event.waitUntil((renewal = renewal.then(renew).catch(console.warn))));
}

async function renew() {
  const reply = await fetch("{% url 'push_subscription' %}");
  if (reply.status !== 200) return; // Notices are off here, or nobody is logged in.
  const known = await reply.json();
  const current = await registration.pushManager.getSubscription();
  if (current?.endpoint === known.endpoint) {
    if (!known.gone) return;
    await current.unsubscribe();
  }
  // This gives the current subscription, if there is one.
  const fresh = await registration.pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: known.key });
  const { endpoint, keys } = fresh.toJSON();
  const body = new URLSearchParams({ endpoint, ...keys, csrfmiddlewaretoken: known.token });
  await fetch("{% url 'subscribe_to_push' %}", { method: "POST", body });
}

/** A tab that has the fight open is already up to date, and may hold a draft, so it is not loaded again. */
async function show(address) {
  const tabs = await clients.matchAll({ type: "window", includeUncontrolled: true });
  const open = tabs.find((tab) => new URL(tab.url).pathname === address.pathname);
  if (!open) return clients.openWindow(address);
  open.postMessage({ show: address.hash });
  return open.focus();
}
