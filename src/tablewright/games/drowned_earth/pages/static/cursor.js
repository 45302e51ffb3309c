// The keyboard on the board: the arrows move a cursor, and Enter taps where it stands.
import { closeIn, frame, view } from "/static/camera.js";
import { clamp } from "/static/gestures.js";
import { ARROWS, all } from "/static/page.js";

const [INCH, FINE] = [100, 20];
const layer = document.getElementById("cursor");
const placeOf = (thing) => JSON.parse(thing.dataset.at).slice(0, 2);
let cursor = null;
let chosen = "";
let active = null;

const under = () => all("#tokens [data-at]").findLast((thing) => Math.hypot(...placeOf(thing).map((at, axis) => at - cursor[axis])) < 72);

function draw() {
  const cross = cursor ? `<path d="M${cursor}m-70 0h45m50 0h45m-70 -70v45m0 50v45"/>` : "";
  layer.innerHTML = `<svg class="layer" aria-hidden="true">${cross}${cross}</svg>`;
  frame();
}

function start() {
  const sides = view.querySelector("[data-size]").dataset.size.split(" ").map(Number);
  const zone = view.querySelector(".zone");
  const middle = zone && ["x", "y"].map((axis, n) => zone[axis].baseVal.value + zone[n ? "height" : "width"].baseVal.value / 2);
  const token = view.querySelector(".token.active");
  const home = token ? placeOf(token) : middle ?? sides.map((side) => side / 2);
  // It goes with the turn to another model.
  if (String(home) !== active || !cursor) cursor = home;
  active = String(home);
  return sides;
}

function pick() {
  const [thing, form] = [under(), document.querySelector("#dock form:not([hidden])")];
  const now = `${form?.id} ${cursor}`;
  if (now === chosen) return form?.requestSubmit();
  const own = thing?.matches(".active") && form?.querySelector("[data-q=point], [data-q=path]");
  if (thing && !own) thing.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true }));
  else view.dispatchEvent(new CustomEvent("place", { detail: { x: cursor[0], y: cursor[1] } }));
  chosen = document.querySelector("#dialog[open]") ? "" : `${document.querySelector("#dock form:not([hidden])")?.id} ${cursor}`;
}

view.addEventListener("keydown", (event) => {
  const step = ARROWS[event.key];
  if (!step && !["Enter", "n", "w"].includes(event.key)) return;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  const sides = start();
  if (event.key === "Enter") return pick();
  if (event.key === "w") return document.querySelector("#choices [data-detour]")?.click();
  const things = all("#tokens [data-at]");
  if (step) cursor = cursor.map((at, axis) => clamp(at + step[axis] * (event.shiftKey ? FINE : INCH), 0, sides[axis]));
  else if (things.length) cursor = placeOf(things[(things.indexOf(under()) + 1) % things.length]);
  chosen = "";
  closeIn(...cursor, Infinity);
  const [east, south] = cursor.map((at) => (at / INCH).toFixed(1));
  document.getElementById("announcer").textContent = under()?.querySelector("title").textContent ?? `${east} east, ${south} south`;
  draw();
});

view.addEventListener("focus", () => view.matches(":focus-visible") && draw(start()));
document.addEventListener("table:update", () => view.matches(":focus-visible") && draw(start()));
document.addEventListener("table:answered", () => (chosen = ""));
