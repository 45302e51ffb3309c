// "Your move": its tabs, tapping things on the board, and the odds as they change.
import { answerOf, carryOver, changed, dress, restoreDraft, saveDraft, write } from "./answers.js";
import { post } from "./connection.js";
import { address, all, on, page, shelf, toast } from "./page.js";

const dock = document.getElementById("dock");
const board = document.querySelector("main");
const phone = matchMedia("(max-width: 800px)");
const tabs = shelf("sessionStorage");
let active = null;
let seen = null;
let asked = 0;

// While somebody else enters real dice, most moves are not on offer. A form that has been begun stays, unsendable.
const othersRoll = () => Boolean(dock.querySelector("[data-others-dice]"));
export const paused = () => Boolean(dock.querySelector(".moves.paused"));
export const staysPaused = (node) => node.id === "moves" && active?.begun && othersRoll() && node.classList.toggle("paused", true);
let interrupted = null;

// Call before an update. What it gives goes on with a form that was begun before those dice.
export function holdMove() {
  const [before, control] = [active, document.activeElement];
  const caret = before?.contains(control) && { start: control.selectionStart, end: control.selectionEnd };
  return () => {
    const old = before?.begun && (othersRoll() || interrupted) ? before : interrupted;
    interrupted = othersRoll() ? old : null;
    const form = old?.begun && !old.isConnected && !interrupted && dock.querySelector(`form[data-offer="${CSS.escape(old.dataset.offer)}"]`);
    if (!form) return refreshMoves();
    carryOver(old, form);
    saveDraft(Object.assign(form, { draft: old.draft, begun: true }));
    tabs.set("move", (seen = form.id));
    refreshMoves();
    const twin = caret && old === before && document.getElementById(form.id + control.id.slice(old.id.length));
    twin?.focus?.({ preventScroll: true });
    if (twin && typeof caret.start === "number") twin.setSelectionRange(caret.start, caret.end);
  };
}

const inputFor = (thing) => {
  const spots = thing.dataset.spot.split(" ");
  return active && all("input[data-for]", active).find((input) => spots.includes(input.dataset.for));
};

function markBoard() {
  for (const thing of all("[data-spot]", board)) {
    const input = inputFor(thing);
    if (input) thing.setAttribute("aria-pressed", input.checked);
    else thing.removeAttribute("aria-pressed");
    if (thing.disabled !== undefined && !thing.dataset.ref) thing.disabled = !input;
  }
}

async function foresee() {
  const form = active;
  if (!form || !("forecast" in form.dataset) || paused()) return;
  const mine = ++asked;
  const response = await post("forecast", { offer: form.dataset.offer, answer: answerOf(form) }).catch(() => null);
  const html = response?.ok ? await response.text() : "";
  if (mine !== asked) return;
  const box = form.querySelector(".forecast");
  const open = box.querySelector(".rows")?.open;
  box.innerHTML = html.trim();
  if (open) box.querySelector(".rows")?.setAttribute("open", "");
  form.querySelector(".headline").textContent = box.querySelector("[data-headline]")?.textContent ?? "";
}

function activate(form) {
  active = form;
  for (const other of all("form", dock)) other.hidden = other !== form;
  for (const tab of all("[data-move]", dock)) tab.setAttribute("aria-pressed", tab.dataset.move === form?.dataset.offer);
  if (form) dress(form);
  markBoard();
  foresee();
  document.dispatchEvent(new CustomEvent("table:move", { detail: form }));
}

// A phone shows little of the board, so bring what can be tapped into view.
function revealPickable(within = active) {
  const spot = within?.querySelector("input[data-for]")?.dataset.for;
  const thing = spot && board.querySelector(`[data-spot~="${spot}"]`);
  (thing?.closest("[data-reveal]") ?? thing)?.scrollIntoView({ block: phone.matches ? "start" : "nearest", inline: "center" });
}

function fold(folded) {
  dock.parentElement.classList.toggle("folded", folded);
  for (const button of all("[data-fold]")) button.textContent = folded ? "Show" : "Hide";
  const tab = dock.querySelector("[data-move][aria-pressed=true]");
  if (tab && !folded) tab.parentElement.scrollLeft += tab.getBoundingClientRect().left - (innerWidth - tab.offsetWidth) / 2;
}

export function refreshMoves() {
  const forms = all("form", dock);
  for (const form of forms) if (!form.draft) restoreDraft(form, `${page.seat}:${form.dataset.offer}`);
  const optional = dock.querySelector(".moves.optional");
  const first = optional ? forms.find((form) => "forecast" in form.dataset) : forms[0];
  const resumed = forms.find((form) => form.id === tabs.get("move"));
  activate(resumed ?? first ?? null);
  const fresh = (active?.id ?? "") !== seen;
  seen = active?.id ?? "";
  const waiting = !dock.querySelector(".status:is(.up, .free)");
  if (!fresh) return fold(dock.parentElement.classList.contains("folded") && (phone.matches || waiting));
  // A choice of moves starts folded on a phone, and during another's turn, which leaves room to see what happens.
  const folded = !resumed && (phone.matches ? Boolean(optional || forms.length > 1) : waiting && forms.length > 1);
  fold(folded);
  if (!folded && !optional && active?.querySelector(".on-board")) revealPickable();
  else if (phone.matches) {
    board.querySelector("[data-centre]")?.scrollIntoView({ block: "nearest", inline: "center" });
    board.scrollTo({ top: 0 });
  }
}

// A part of the board may stand for a choice in the form, as a rival's sheet does for the target of an attack.
function followImplied(input) {
  const radios = all("input[type=radio]", active);
  const impliedBy = (picked) => {
    const value = board.querySelector(`[data-spot~="${picked.dataset.for}"]`)?.closest("[data-implies]")?.dataset.implies;
    return radios.find((radio) => radio.value === JSON.stringify(value));
  };
  const implied = input.checked && input.dataset.for && impliedBy(input);
  if (implied) implied.checked = true;
  for (const picked of all("input[data-for]:checked", active)) if (impliedBy(picked)?.checked === false) picked.checked = false;
}

on("click", "[data-move]", (tab, { isTrusted, detail }) => {
  activate(dock.querySelector(`form[data-offer="${CSS.escape(tab.dataset.move)}"]`));
  tabs.set("move", (seen = active.id));
  fold(false);
  revealPickable();
  // A button on the board may name the form that is open already.
  // The keyboard goes on into the form, past the other tabs.
  if (!dock.contains(tab) || (isTrusted && !detail)) all("input, textarea, select, .idea[data-value], [data-list], [data-to-map], .primary", active).find((control) => control.offsetParent)?.focus();
});

// Fills in a move that the server proposes, and leaves it to be confirmed.
export async function suggest(path) {
  const version = page.version;
  const { offer, answer, reason, message } = await fetch(address(path)).then((response) => response.json(), () => ({ message: "The server cannot be reached." }));
  if (version !== page.version) return;
  const quoted = CSS.escape(offer ?? "");
  dock.querySelector(`[data-move="${quoted}"]`)?.click();
  const field = dock.querySelector(`form[data-offer="${quoted}"] [data-q]`);
  if (field) {
    write(field, answer);
    activate(active);
  }
  const button = field ? active.querySelector(".primary") : all(`[data-do="${quoted}"]`, dock).find((one) => one.offsetParent);
  for (const other of all(".suggested", dock)) other.classList.remove("suggested");
  button?.classList.add("suggested");
  button?.focus();
  toast(message ?? `${field ? "Filled in: confirm it, or change it first" : `Try “${button?.textContent}”`}. ${reason ?? ""}`);
}

document.addEventListener("table:sent", () => toast(""));
on("input", "#dock form", (form) => (form.begun = true));

on("click", "[data-hint]", async (button) => {
  [button.disabled, button.textContent] = [true, "Thinking…"];
  await suggest("hint");
  [button.disabled, button.textContent] = [false, "Hint"];
  if (document.activeElement === document.body) button.focus();
});
// A plain question is answered in one tap. The arrow keys also "click", and must be free to pass over the answers.
on("click", "#dock .at-once input", (input, { detail }) => detail && setTimeout(() => input.form.requestSubmit()));
on("click", "[data-show]", (button) => revealPickable(button.closest(".chips")));
on("click", "[data-reason]", (button) => toast(button.dataset.reason));

on("click", "[data-fold]", () => {
  fold(!dock.parentElement.classList.contains("folded"));
  revealPickable();
});

board.addEventListener("click", (event) => {
  const thing = event.target.closest("[data-spot]");
  const input = thing && !board.querySelector("[data-inspect]:checked") && inputFor(thing);
  if (!input) return;
  event.preventDefault();
  input.checked = input.type === "radio" || !input.checked;
  fold(false);
  changed(input);
});

on("input", "#dock form :is(input, select)", (input) => {
  if (input.type === "text") return;
  followImplied(input);
  const implying = all("[data-implies]", board).find((part) => JSON.stringify(part.dataset.implies) === input.value);
  implying?.scrollIntoView({ block: "nearest", inline: "center" });
  markBoard();
  foresee();
});
