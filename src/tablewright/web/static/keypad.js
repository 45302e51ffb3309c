// Real dice. A move that would roll at once shows the pad beforehand, so that the faces are the tap that sends it.
import { answerOf, changed } from "./answers.js";
import { post } from "./connection.js";
import { paused } from "./moves.js";
import { all, element, on, page, toast } from "./page.js";

const [MOST_KEYS, MOST_DIGIT] = [20, 10];
const dock = document.getElementById("dock");
const pad = element("div", { id: "keypad", role: "group", ariaLabel: "Your real dice" });
const upTo = (most) => Array.from({ length: most }, (_, n) => n + 1);
const asking = () => dock.querySelector("form[data-offer=real_dice]:not([hidden])");
const boxesOf = (form) => all("input[type=number]", form);
const sidesOf = (form) => boxesOf(form).map((box) => Number(box.max));
const namesOf = (form) => boxesOf(form).map((box) => box.labels[0].textContent).filter((name) => !/d\d+\)?$/.test(name));
const saysRoll = (button) => /^Roll\b/.test(button.textContent);
// The throw that the pad is for: its `sides`, any `names` of its dice, its `faces` so far (null where there is none yet), and the `button` that sends it.
let due = null;
let asked = 0;
let sending = false;

function keysFor([sides, following]) {
  if (sides === 6 && following === 6) return upTo(6).flatMap((first) => upTo(6).map((second) => [first, second]));
  return sides > MOST_KEYS ? [] : upTo(sides).map((face) => [face]);
}

function draw() {
  const { sides, names, faces, form } = due;
  const left = sides.filter((_, n) => faces[n] === null);
  const keys = keysFor(left.length ? left : sides.slice(-1));
  const typed = Math.max(...sides) <= MOST_DIGIT;
  const entered = faces.filter((face) => face !== null);
  const key = (shown) => {
    const made = element("button", { type: "button", tabIndex: typed ? -1 : 0, ariaLabel: shown.join(" and ") }, ...shown.map((face) => element("b", {}, face)));
    made.dataset.faces = shown;
    return made;
  };
  const [named, count] = [names[faces.indexOf(null)], faces.length];
  // Where a move throws several pools, the label ends with this one's name.
  const pool = due.label?.match(/\w+ dice$/)?.[0];
  const size = sides.every((one) => one === sides[0]) ? `${sides.length > 1 ? sides.length : ""}d${sides[0]}` : "dice";
  const name = pool ? `${pool} (${size})` : size;
  const how = typed && matchMedia("(hover: hover)").matches ? `Click or type your ${named ?? name}${sides.includes(10) ? " (0 is 10)" : ""}` : `Tap your ${named ?? name}`;
  const rest = named ? `. Now your ${named}` : left.length ? `, and ${left.length} more` : "";
  const words = entered.length ? entered.join(", ") + rest : how + (form ? "" : named && count > 1 ? " first" : ", and the move is made");
  const back = element("button", { type: "button", className: "link", id: "wrong-die", hidden: !entered.length }, "Take back");
  const drawn = JSON.stringify([words, keys.length]);
  if (form) boxesOf(form).forEach((box, n) => box.classList.toggle("next", n === faces.indexOf(null)));
  if (pad.drawn === drawn && pad.querySelector(".keypad")) return;
  pad.drawn = drawn;
  pad.replaceChildren(element("p", { role: "status" }, words, " ", back), element("div", { className: "keypad" }, ...keys.map(key)));
}

function show(next) {
  due = next;
  if (!due) return pad.remove();
  const row = due.button.closest(".offer-foot, .buttons");
  if (pad.nextElementSibling !== row) row.before(pad);
  draw();
}

function fill(form, faces) {
  boxesOf(form).forEach((box, n) => (box.value = faces[n] ?? ""));
  changed(boxesOf(form)[0]);
}

function sendRoll(form, faces) {
  fill(form, faces);
  form.requestSubmit();
}

// The move goes first, and its dice when the table asks for them. Something unforeseen may come between.
function sendAhead({ sides, faces, button }) {
  sending = true;
  const follow = (ok) => {
    const form = ok && asking();
    sending = false;
    if (form && String(sidesOf(form)) === String(sides)) return sendRoll(form, faces);
    if (ok) toast("Those dice were not used. The table will ask when it wants them.");
    show(null);
    offer();
  };
  document.addEventListener("table:answered", ({ detail: ok }) => setTimeout(follow, 0, ok), { once: true });
  button.click();
}

function enter(shown) {
  if (sending || due.button.form?.sending || (!due.form && dock.ariaBusy === "true")) return;
  const { faces, form } = due;
  if (paused()) return toast("Somebody else is entering their dice. Yours come next.");
  if (due.button.form) due.button.form.begun = true;
  for (const face of shown) faces[faces.includes(null) ? faces.indexOf(null) : faces.length - 1] = face;
  if (!faces.includes(null)) return form ? sendRoll(form, faces) : sendAhead(due);
  if (form) fill(form, faces);
  else draw();
}

function takeBack(count) {
  for (let n = 0; n < count; n++) due.faces[Math.max(0, due.faces.findLastIndex((face) => face !== null))] = null;
  if (due.form) fill(due.form, due.faces);
  else draw();
}

async function offer() {
  const [mine, form] = [++asked, dock.querySelector("form:not([hidden])")];
  const primary = form?.querySelector(".primary");
  if (asking()) return show({ form, button: primary, sides: sidesOf(form), names: namesOf(form), faces: boxesOf(form).map((box) => (box.value ? Number(box.value) : null)) });
  if (sending || paused()) return;
  const moves = form && ("forecast" in form.dataset || saysRoll(primary)) ? [[primary, { offer: form.dataset.offer, answer: answerOf(form) }]] : [];
  for (const button of all(".buttons [data-do], form:not([hidden]) [data-do]", dock).filter(saysRoll)) moves.push([button, { offer: button.dataset.do }]);
  const before = due;
  if (!moves.some(([button]) => button === due?.button)) show(null);
  if (!dock.querySelector("[data-own-dice]")) return show(null);
  for (const [button, move] of moves) {
    const { sides = [], names, label } = await post("dice", move).then((response) => response.json()).catch(() => ({}));
    if (mine !== asked || sending) return;
    if (!sides.length || Math.max(...sides) > MOST_KEYS) continue;
    // Dice that are half entered outlast a pause, which brings a new form.
    const sameMove = before?.button === button || (button.form?.begun && before?.offer === move.offer);
    const same = sameMove && before.seat === page.seat && String(before.sides) === String(sides) && before.faces.includes(null);
    return show({ button, offer: move.offer, sides, names, label, seat: page.seat, faces: same ? before.faces : sides.map(() => null) });
  }
  show(null);
}

on("click", "#keypad [data-faces]", (key) => enter(key.dataset.faces.split(",").map(Number)));
on("click", "#wrong-die", () => takeBack(due.sides.every((sides) => sides === 6) && due.faces.indexOf(null) % 2 === 0 ? 2 : 1));
on("input", "#dock form", (form, { target }) => target.matches("textarea, [type=text]") || offer());
document.addEventListener("table:move", offer);

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (!due || !pad.offsetParent || Math.max(...due.sides) > MOST_DIGIT || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  if (target.closest("dialog, textarea, select, input:not([type=radio], [type=checkbox])") && !due.form?.contains(target)) return;
  if (!/^(\d|Backspace)$/.test(key)) return;
  event.preventDefault();
  const face = Number(key) || 10;
  if (key === "Backspace") takeBack(1);
  else if (face <= due.sides.at(due.faces.indexOf(null))) enter([face]);
});
