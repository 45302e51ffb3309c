// Dragging, pinching and the wheel, for the board and the 3D view alike.
const SLOP = 7;

// `drag(dx, dy)` and `zoom(factor, x, y)` get screen pixels. A drag never ends in a click.
export function gestures(surface, { drag, zoom }) {
  const fingers = new Map();
  let moved = false;
  surface.addEventListener("pointerdown", (event) => {
    if (event.isPrimary) fingers.clear();
    moved = fingers.size > 0;
    fingers.set(event.pointerId, { x: event.clientX, y: event.clientY });
  });
  surface.addEventListener("pointermove", (event) => {
    const last = fingers.get(event.pointerId);
    if (!last) return;
    if (!event.buttons) return fingers.delete(event.pointerId);
    const now = { x: event.clientX, y: event.clientY };
    if (!moved && Math.hypot(now.x - last.x, now.y - last.y) < SLOP) return;
    moved = true;
    surface.setPointerCapture(event.pointerId);
    const other = [...fingers.values()].find((finger) => finger !== last);
    const apart = (finger) => Math.hypot(finger.x - other.x, finger.y - other.y) || 1;
    if (other) zoom(apart(last) / apart(now), (now.x + other.x) / 2, (now.y + other.y) / 2);
    drag((now.x - last.x) / fingers.size, (now.y - last.y) / fingers.size, fingers.size > 1 || event.shiftKey);
    fingers.set(event.pointerId, now);
  });
  for (const type of ["pointerup", "pointercancel"]) surface.addEventListener(type, (event) => fingers.delete(event.pointerId));
  surface.addEventListener("click", (event) => {
    if (moved) event.stopImmediatePropagation();
    moved = false;
  }, true);
  surface.addEventListener("wheel", (event) => {
    event.preventDefault();
    zoom(Math.exp(Math.max(-0.5, Math.min(0.5, event.deltaY / (event.deltaMode ? 15 : 400)))), event.clientX, event.clientY);
  }, { passive: false });
}

export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

export function pointIn(svg, x, y) {
  return new DOMPoint(x, y).matrixTransform(svg.getScreenCTM().inverse());
}
