// The guided first play: each lesson waits until its move is on offer, and is learnt by making that move.
import { suggest } from "./moves.js";
import { address, all, element, holdFocus, shelf } from "./page.js";

const notes = shelf("localStorage");
const kindOf = (offer) => offer.split(":")[0];
const kindsOf = (lesson) => lesson.dataset.kinds.split(" ");
const response = await fetch(address("guide"));
const course = element("template", { innerHTML: response.ok ? await response.text() : "" }).content;
const lessons = all("[data-kinds]", course);
const learnt = () => notes.get("guide");
const button = (label, onclick, className = "") => element("button", { type: "button", onclick, className }, label);
let shown;

function learn(...names) {
  notes.set("guide", [...learnt(), ...names]);
  show();
}

function stop() {
  notes.drop("guide");
  for (const tab of all("#dock .taught")) tab.classList.remove("taught");
  show();
}

function show() {
  const box = document.getElementById("guide");
  const refocus = holdFocus(box, () => box.querySelector("button") ?? document.getElementById("status"));
  draw(box);
  refocus();
}

function draw(box) {
  if (!learnt() || !lessons.length) return box.replaceChildren();
  const offered = all("#dock :is([data-offer], [data-do])").map(({ dataset }) => kindOf(dataset.offer ?? dataset.do));
  const open = lessons.filter((lesson) => !learnt().includes(lesson.dataset.kinds));
  const needed = (some) => some.filter((lesson) => !("extra" in lesson.dataset)).length;
  const lesson = open.find((one) => kindsOf(one).some((kind) => offered.includes(kind)));
  for (const tab of all("#dock [data-move]")) tab.classList.toggle("taught", Boolean(lesson) && kindsOf(lesson).includes(kindOf(tab.dataset.move)));
  const up = Boolean(document.querySelector(".status.up"));
  const key = JSON.stringify([lesson?.dataset.kinds, up, learnt()]);
  if (key === shown && box.children.length) return;
  shown = key;
  const row = (...buttons) => element("div", { className: "menu" }, ...buttons);
  const leave = button("Leave the guide", stop, "link");
  const progress = element("small", {}, `${needed(lessons) - needed(open)} of ${needed(lessons)} learnt`);
  const part = (selector) => course.querySelector(selector).cloneNode(true);
  if (!learnt().includes("welcome")) box.replaceChildren(part("[data-welcome]"), row(button("Begin", () => learn("welcome"), "primary"), leave));
  else if (lesson) box.replaceChildren(lesson.cloneNode(true), row(button("Show me", () => suggest(`example?kinds=${kindsOf(lesson).join("+")}`)), progress, leave));
  else if (!needed(open)) box.replaceChildren(part("[data-farewell]"), row(button("Play on", stop, "primary")));
  else box.replaceChildren(row(up ? button("Show me a move", () => suggest("example")) : "", progress, leave));
}

document.addEventListener("table:update", show);
document.addEventListener("table:sent", ({ detail }) => {
  if (learnt()) learn("welcome", ...lessons.filter((lesson) => kindsOf(lesson).includes(kindOf(detail))).map((lesson) => lesson.dataset.kinds));
});
show();
