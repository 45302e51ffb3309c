// The keyboard's ways about a table: Esc to "your move", arrows along a row, and a cursor for the drawing pads.
import { changed } from "./answers.js";
import { ARROWS, all, on } from "./page.js";

const [PAD_STEPS, PAUSE_MS] = [40, 1000];
const status = () => document.getElementById("status");

document.addEventListener("keydown", ({ key, isComposing }) => {
  if (key === "Escape" && !isComposing && !document.querySelector("dialog[open]")) status().focus();
});

// The last of the moves that ask nothing is the one that passes or ends the turn.
on("keydown", "#status", (_, event) => {
  if (event.key !== "End") return;
  event.preventDefault();
  all("#dock :is(.offer-foot, .buttons, .tabs) [data-do]").findLast((button) => button.offsetParent)?.focus();
});

// A row of tabs or of tick boxes is one stop for Tab, however long it is.
const ROWS = "#dock .tabs, form.offer .chips:has(> :is(.chip, .idea):nth-child(5)):not(:has([type=radio], [type=number]))";
const STOPS = "button:not([data-show]), input";
const stopsOf = (row) => all(STOPS, row).filter((stop) => stop.offsetParent && !stop.disabled);

function enterAt(row, entry) {
  for (const stop of all(STOPS, row)) stop.tabIndex = stop === entry ? 0 : -1;
}

function markRows() {
  for (const row of all(ROWS)) {
    const stops = stopsOf(row);
    const chosen = stops.find((stop) => stop === document.activeElement) ?? stops.find((stop) => stop.matches("[aria-pressed=true], :checked"));
    Object.assign(row, { role: "toolbar", ariaLabel: "The arrow keys move along these" });
    enterAt(row, chosen ?? stops[0]);
  }
}

on("keydown", ROWS, (row, event) => {
  const stops = stopsOf(row);
  const [across, down] = ARROWS[event.key] ?? [0, 0];
  const at = { Home: 0, End: -1 }[event.key] ?? (across + down ? (stops.indexOf(event.target) + across + down) % stops.length : null);
  if (at === null || event.altKey) return;
  event.preventDefault();
  stops.at(at).focus();
});
on("focusin", ROWS, (row, { target }) => enterAt(row, target));
// Which stops are in sight can change with any update, tap or key, so the rows are marked just before Tab moves.
document.addEventListener("keydown", ({ key }) => key === "Tab" && markRows());

// As in a drop-down list, typing the start of a choice goes to it. This comes before the dice, which also take digits.
let typed = { text: "", at: 0 };

// A word of a choice's name counts before one of its small print.
function choiceFor(choices, start) {
  const begins = ({ textContent }) => textContent.toLowerCase().split(/[^\p{L}\p{M}\d]+/u).some((word) => word.startsWith(start));
  return choices.find((input) => begins(input.nextElementSibling.firstChild)) ?? choices.find((input) => begins(input.nextElementSibling));
}

document.addEventListener("keydown", (event) => {
  const { key, target, timeStamp } = event;
  const row = target.matches(".chip input, [data-list]") && target.closest(".chips");
  if (key.length > 1 && key !== "Shift") typed.text = "";
  const before = timeStamp - typed.at < PAUSE_MS ? typed.text : "";
  if (!row || event.ctrlKey || event.metaKey || event.altKey || !(before ? /^[\p{L}\d]$/u : /^\p{L}$/u).test(key)) return;
  event.stopPropagation();
  typed = { text: before + key.toLowerCase(), at: timeStamp };
  row.classList.toggle("listed", row.matches(".on-board"));
  const choices = stopsOf(row).filter((stop) => stop.matches("input"));
  // One letter, typed again, goes on to the next choice that begins with it.
  const next = choices.indexOf(target) + 1;
  const onward = () => new Set(typed.text).size === 1 && choiceFor([...choices.slice(next), ...choices.slice(0, next)], key.toLowerCase());
  const found = (before && choiceFor(choices, typed.text)) || onward() || null;
  (found ?? (target.offsetParent ? target : choices[0])).focus();
  if (found?.type === "radio") found.click();
}, true);

on("keydown", "form.offer", (form, event) => {
  if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  form.querySelector(".primary").click();
});
on("click", "[data-to-foot]", ({ form }) => form.querySelector(".primary").focus());
on("click", "[data-to-map]", () => document.getElementById("view").focus());

function moveCursor(pad, step = [0, 0], strides = 1) {
  const { x, y, width, height } = pad.viewBox.baseVal;
  const stride = Math.max(1, Math.round(width / PAD_STEPS)) * strides;
  pad.at = (pad.at ?? [x + width / 2, y + height / 2]).map((at, axis) => {
    const [low, size] = axis ? [y, height] : [x, width];
    return Math.round(Math.min(low + size, Math.max(low, at + stride * step[axis])));
  });
  pad.querySelector(".cursor").setAttribute("d", `M${pad.at}h0`);
}

on("focusin", ".trace", (pad) => moveCursor(pad));
on("keydown", ".trace", (pad, event) => {
  const step = ARROWS[event.key];
  if ((!step && ![" ", "Enter", "Backspace"].includes(event.key)) || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  if (step) return moveCursor(pad, step, event.shiftKey ? 5 : 1);
  const field = pad.closest("[data-q]");
  const input = field.querySelector("input[type=hidden]");
  const before = field.dataset.q === "path" ? JSON.parse(input.value || "[]") : [];
  const places = event.key === "Backspace" ? before.slice(0, -1) : [...before, pad.at].slice(-Number(field.dataset.most));
  input.value = places.length ? JSON.stringify(field.dataset.q === "path" ? places : places[0]) : "";
  changed(input);
});
