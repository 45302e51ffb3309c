// Pan and zoom for a board: #view holds SVGs of class `layer`, one of which gives its `data-size`.
import { all } from "./page.js";
import { clamp, gestures, pointIn } from "./gestures.js";

const CLOSEST = 500;
export const view = document.getElementById("view");
const terrain = () => view.querySelector("[data-size]");
const size = () => terrain().dataset.size.split(" ").map(Number);
// The middle of the view, and how much of the table its shorter side spans. Null shows all of it.
let camera = null;

function whole() {
  const [width, depth] = size();
  const shorter = Math.min(view.clientWidth, view.clientHeight) || 1;
  const scale = Math.max((width + 120) / (view.clientWidth || 1), (depth + 120) / (view.clientHeight || 1));
  return { x: width / 2, y: depth / 2, span: scale * shorter };
}

// A camera that is `hugging` spends little of the view beyond the table's edge, whatever size the view has now.
function current() {
  if (!camera?.hugging) return camera ?? whole();
  const { x, y, span } = camera;
  const shorter = Math.min(view.clientWidth, view.clientHeight) || 1;
  const inward = (value, side, pixels) => {
    const half = (span * pixels) / shorter / 2;
    return half >= side / 2 ? side / 2 : clamp(value, half - 150, side - half + 150);
  };
  return { x: inward(x, size()[0], view.clientWidth), y: inward(y, size()[1], view.clientHeight), span };
}

const scale = () => current().span / (Math.min(view.clientWidth, view.clientHeight) || 1);
export const placeAt = (x, y) => pointIn(terrain(), x, y);

export function frame() {
  if (!view.clientWidth || !view.clientHeight) return;
  const { x, y } = current();
  const [width, height] = [view.clientWidth * scale(), view.clientHeight * scale()];
  for (const layer of all(".layer", view)) layer.setAttribute("viewBox", `${x - width / 2} ${y - height / 2} ${width} ${height}`);
  view.style.setProperty("--lettering", `${Math.min(80, 13 * scale())}px`);
  view.dispatchEvent(new Event("framed"));
}

function look(x, y, span, hugging = false) {
  const [width, depth] = size();
  camera = { x: clamp(x, 0, width), y: clamp(y, 0, depth), span: clamp(span, CLOSEST, whole().span * 1.2), hugging };
  frame();
}

export function zoom(factor, about = current()) {
  const { x, y, span } = current();
  const change = clamp(span * factor, CLOSEST, whole().span * 1.2) / span;
  look(about.x + (x - about.x) * change, about.y + (y - about.y) * change, span * change);
}

export function showAll() {
  camera = null;
  frame();
}

export function closeIn(x, y, widest = 1900) {
  look(x, y, Math.min(current().span, widest), true);
}

// Shows all these places, and at least `least` of the table.
export function encompass(places, least) {
  const [xs, ys] = [0, 1].map((axis) => places.map((place) => place[axis]));
  const middle = (values) => (Math.min(...values) + Math.max(...values)) / 2;
  const needed = (values, pixels) => (Math.max(...values) - Math.min(...values) + 400) / (pixels || 1);
  const shorter = Math.min(view.clientWidth, view.clientHeight);
  const span = Math.max(least, shorter * needed(xs, view.clientWidth), shorter * needed(ys, view.clientHeight));
  camera = null;
  closeIn(middle(xs), middle(ys), span);
}

if (view) {
  gestures(view, {
    drag(dx, dy) {
      const { x, y, span } = current();
      look(x - dx * scale(), y - dy * scale(), span);
    },
    zoom: (factor, x, y) => zoom(factor, placeAt(x, y)),
  });
  new ResizeObserver(frame).observe(view);
  document.addEventListener("table:update", frame);
}
