// Each model's label goes to the side where it covers nothing. One with no room there stands further off, on a line.
import { all } from "/static/page.js";

const SIDES = [[0, -1], [0, 1], [1, 0], [-1, 0], [1, -1], [-1, -1], [1, 1], [-1, 1]];
const clash = (a, b) => Math.abs(a.x - b.x) < a.wide + b.wide && Math.abs(a.y - b.y) < a.high + b.high;
const [RINGS, MARGIN] = [8, 60];
const view = document.getElementById("view");
let size = 0;
let aim;

function onTable({ x, y, wide, high }) {
  const [width, depth] = view.querySelector("[data-size]").dataset.size.split(" ").map(Number);
  return x - wide > -MARGIN && x + wide < width + MARGIN && y - high > -MARGIN && y + high < depth + MARGIN;
}

// From the rim of the base to the nearest point of the label.
function lead(label, radius, { x, y, wide, high }) {
  const [endX, endY] = [x - Math.sign(x) * wide, y - Math.sign(y) * high];
  const rim = radius / Math.hypot(endX, endY);
  const line = document.createElementNS(label.namespaceURI, "path");
  line.setAttribute("d", `M${endX * rim} ${endY * rim}L${endX} ${endY}`);
  line.classList.add("leader");
  label.before(line);
}

function arrange() {
  for (const line of all("#tokens .leader")) line.remove();
  const things = all("#tokens :is(.token, .marker)").map((thing) => {
    const [x, y] = JSON.parse(thing.dataset.at);
    const radius = thing.querySelector(".base, .marker > circle").r.baseVal.value;
    const label = thing.querySelector(".note");
    return { x, y, wide: radius, high: radius, label, length: label?.getComputedTextLength(), active: thing.matches(".active") };
  });
  const taken = [...things];
  // What a move would do is never hidden, and moves only as far as it must.
  for (const note of all("#aiming .note")) {
    const [x, y] = JSON.parse((note.dataset.home ??= `[${note.getAttribute("x")},${note.getAttribute("y")}]`));
    const [wide, high] = [note.getComputedTextLength() / 2 + 4, size * 0.45];
    const boxes = [0, -1, 1, -2, 2, -3, 3, -4, 4].map((rows) => ({ x, y: y + rows * size, wide, high }));
    taken.push(boxes.find((one) => !taken.some((other) => clash(one, other))) ?? boxes[0]);
    note.setAttribute("y", taken.at(-1).y);
  }
  for (const { x, y, wide: radius, label, length } of things.filter((one) => one.label).sort((a, b) => b.active - a.active)) {
    const [wide, high] = [length / 2 + 4, size * 0.45];
    const at = (ring) => SIDES.map(([east, south]) => ({ x: x + east * (radius + wide + 12 + ring * size), y: y + south * (radius + high + 16 + ring * size), wide, high, ring }));
    const free = Array.from({ length: RINGS }, (_, ring) => at(ring)).flat().filter((one) => !taken.some((other) => clash(one, other)));
    const box = free.find(onTable) ?? free[0] ?? at(0)[0];
    if (box.ring) lead(label, radius, { ...box, x: box.x - x, y: box.y - y });
    taken.push(box);
    label.setAttribute("x", box.x - x);
    label.setAttribute("y", box.y - y);
  }
}

function follow() {
  const now = parseFloat(view.style.getPropertyValue("--lettering")) || 52;
  if (now === size && aim === view.querySelector("#aiming svg")) return;
  [size, aim] = [now, view.querySelector("#aiming svg")];
  arrange();
}

view.addEventListener("framed", follow);
for (const event of ["table:update", "table:past"]) document.addEventListener(event, arrange);
follow();
