// This browser's own storage. It may be full or forbidden, and the site must work without it.

const PREFIX = "riposte:";

function shelfIn(name) {
  function attempt(action) {
    try {
      return action(window[name]);
    } catch {
      return undefined;
    }
  }

  return {
    get: (key) => attempt((storage) => JSON.parse(storage.getItem(PREFIX + key))),
    put: (key, value) => attempt((storage) => (storage.setItem(PREFIX + key, JSON.stringify(value)), true)),
    drop: (key) => attempt((storage) => storage.removeItem(PREFIX + key)),
    keys: (start) =>
      (attempt(Object.keys) ?? []).filter((key) => key.startsWith(PREFIX + start)).map((key) => key.slice(PREFIX.length)),
  };
}

export const shelf = shelfIn("localStorage");
export const tabShelf = shelfIn("sessionStorage");
