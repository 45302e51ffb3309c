// What every module of a table's pages needs.

export const page = document.body.dataset;
export const all = (selector, root = document) => [...root.querySelectorAll(selector)];

export function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const target = event.target.closest?.(selector);
    if (target) handle(target, event);
  }, type === "toggle");
}

export function address(path, seat = page.seat) {
  return `${page.here}/${path}${path.includes("?") ? "&" : "?"}seat=${encodeURIComponent(seat)}`;
}

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// Storage can be full or forbidden, and the page must work without it.
export function shelf(name) {
  const key = (item) => `${page.here}:${item}`;
  const attempt = (use) => { try { return use(window[name]); } catch { return null; } };
  return {
    get: (item) => attempt((store) => JSON.parse(store.getItem(key(item)))),
    set: (item, value) => attempt((store) => store.setItem(key(item), JSON.stringify(value))),
    drop: (item) => attempt((store) => store.removeItem(key(item))),
  };
}

let fading;
export function toast(text) {
  const box = document.getElementById("toast");
  if (!box) return;
  box.textContent = text;
  clearTimeout(fading);
  fading = setTimeout(() => (box.textContent = ""), 2000 + 80 * text.length);
}
