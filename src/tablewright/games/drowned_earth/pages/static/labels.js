// Each model's label goes to the side where it covers nothing. One with no room waits until the view is closer.
import { all } from "/static/page.js";

const SIDES = [[0, -1], [0, 1], [1, 0], [-1, 0], [1, -1], [-1, -1], [1, 1], [-1, 1]];
const clash = (a, b) => Math.abs(a.x - b.x) < a.wide + b.wide && Math.abs(a.y - b.y) < a.high + b.high;
const view = document.getElementById("view");
let size = 0;
let aim;

function arrange() {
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
    const boxes = SIDES.map(([east, south]) => ({ x: x + east * (radius + wide + 12), y: y + south * (radius + high + 16), wide, high }));
    const box = boxes.find((one) => !taken.some((other) => clash(one, other)));
    label.setAttribute("visibility", box ? "visible" : "hidden");
    if (!box) continue;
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
