// What every module of a table's pages needs.

export const page = document.body.dataset;
export const all = (selector, root = document) => [...root.querySelectorAll(selector)];

export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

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

// Call before redrawing. What it gives puts a lost focus back on the same control, or its like, or else on `fallback()`.
export function holdFocus(root, fallback) {
  const held = document.activeElement;
  if (!root.contains(held) || held === document.body) return () => {};
  const nameOf = (control) => [control.tagName, control.id, control.dataset.do, control.id ? "" : control.ariaLabel ?? control.textContent].join();
  const name = nameOf(held);
  const usable = (control) => control.checkVisibility() && !control.disabled;
  return () => {
    const now = document.activeElement;
    if (now !== document.body && now !== root && usable(now)) return;
    (all(held.localName, root).find((control) => nameOf(control) === name && usable(control)) ?? fallback())?.focus({ preventScroll: true });
  };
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
