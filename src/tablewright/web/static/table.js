// The table's page: applying updates, sending forms and buttons, and chat.
import { answerOf, dress, dropDraft, prefill, restoreDraft, revealFault, saveDraft } from "./answers.js";
import { connect, send, sendLeftovers, showSeat } from "./connection.js";
import { dialog, open } from "./dialogs.js";
import "./absence.js";
import "./keyboard.js";
import "./keypad.js";
import { holdMove, paused, refreshMoves, staysPaused } from "./moves.js";
import { address, all, element, holdFocus, on, page, shelf, toast } from "./page.js";

const dock = document.getElementById("dock");
const log = document.getElementById("log");
const chat = document.getElementById("chat");
const unread = document.getElementById("unread");
const notes = shelf("localStorage");
let status = "";
let afterForm;
let settled = () => {};

// Morphing leaves alone whatever a person has typed, picked or unfolded.
const OWN = new Set(["value", "checked", "selected", "open", "aria-pressed", "data-place"]);
const morphing = {
  morphStyle: "innerHTML",
  callbacks: {
    beforeNodeMorphed(old, fresh) {
      if (!old.matches) return true;
      if (old.matches(".listed")) fresh.classList?.add("listed");
      const kept = old.matches("[data-region], [data-keep], textarea") && old.id === fresh.id;
      return !kept && !(old.matches(".why") && old.dataset.why === fresh.dataset?.why);
    },
    beforeNodeRemoved: (node) => !staysPaused(node),
    beforeAttributeUpdated: (name, node) => !OWN.has(name) && !(name === "hidden" && node.matches("form")),
  },
};

function updateLog({ log: html, whole_log: whole }) {
  const atEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 60;
  const added = element("template", { innerHTML: html }).content;
  const lines = added.children.length;
  for (const fresh of all("[data-ref]", added)) {
    for (const earlier of all(`[data-ref="${CSS.escape(fresh.dataset.ref)}"]`, log)) earlier.textContent = fresh.textContent;
  }
  if (whole) log.replaceChildren();
  log.append(added);
  if (atEnd || whole) {
    while (log.children.length > 300) log.firstElementChild.remove();
    log.scrollTop = log.scrollHeight;
  }
  if (!whole && lines && page.tab === "board") {
    Object.assign(unread, { hidden: false, textContent: Math.min(99, Number(unread.textContent) + lines) });
  }
  return atEnd || whole;
}

function apply(update) {
  const focused = dock.contains(document.activeElement);
  const refocus = holdFocus(document.body, () => document.getElementById("status"));
  Object.assign(page, { seat: update.seat, version: update.version });
  const [following, resume] = [updateLog(update), holdMove()];
  for (const [id, html] of update.regions) Idiomorph.morph(document.getElementById(id), html, morphing);
  resume();
  // The dock may have changed the log's height, and the next update can come before that is observed.
  if (following) log.scrollTop = log.scrollHeight;
  const events = all(".line:is(.event, .story, .heading, .chat):not(.undone) .words", log).slice(-2);
  document.getElementById("ticker").replaceChildren(...events.map((words) => element("p", {}, `${words.previousElementSibling?.textContent ?? ""} `, element("span", { dir: words.dir || "ltr" }, words.textContent))));
  // In the dock, a control like the last would answer the next question.
  if (focused && !(dock.contains(document.activeElement) && document.activeElement.checkVisibility())) document.getElementById("status").focus({ preventScroll: true });
  document.title = `${update.up ? "Your move · " : ""}${update.title}`;
  const now = document.querySelector(".status").innerText;
  if (now !== status) document.getElementById("announcer").textContent = status = now;
  const live = dialog.open && dialog.querySelector("[data-live]");
  if (live) open(live.dataset.live);
  page.live = "yes";
  document.dispatchEvent(new Event("table:update"));
  refocus();
  settled();
}

// The dock takes no taps until it shows the result, so that a double tap cannot answer the next question.
async function whileBusy(inDock, work) {
  if (inDock) dock.ariaBusy = "true";
  for (const form of inDock ? all("form", dock) : []) form.begun = false;
  const [seat, reply] = [page.seat, await work()];
  if (!inDock) return reply;
  if (reply.ok && page.seat === seat && Number(page.version) < reply.version) {
    await new Promise((resolve) => setTimeout((settled = resolve), 1500));
  }
  setTimeout(() => (dock.ariaBusy = "false"), reply.ok ? 250 : 0);
  document.dispatchEvent(new CustomEvent("table:answered", { detail: reply.ok }));
  return reply;
}

function refuse(box, { message, rule }, ...more) {
  const why = element("details", { className: "why" }, element("summary", {}, "why?"));
  why.dataset.why = rule;
  box.replaceChildren(message, " ", rule ? why : "", ...more);
}

// Shows the other person's words beside ours, and lets the next save go through.
async function showClash(form, reply) {
  const innerHTML = await fetch(address(`form?offer=${encodeURIComponent(form.dataset.offer)}`)).then((r) => r.text(), () => "");
  const now = element("template", { innerHTML }).content;
  const thing = form.querySelector("select, input:checked")?.value;
  const label = all("option, input", now).find((choice) => choice.value === thing)?.closest("option, label");
  const theirs = label?.textContent ?? now.querySelector("textarea, input[type=text]")?.defaultValue;
  const quoted = theirs ? element("p", { className: "notice" }, `It now reads: ${theirs}`) : "";
  refuse(form.querySelector(".refusal"), reply, quoted, "Save again to replace it with yours.");
  form.closest("[data-version]").dataset.version = now.querySelector("[data-version]")?.dataset.version ?? page.version;
}

const dropMoveDrafts = (forms) => forms.forEach((form) => dropDraft(form.draft));

on("submit", "form.offer", async (form, event) => {
  event.preventDefault();
  if (form.sending || (dock.contains(form) && dock.ariaBusy === "true" && event.submitter)) return;
  if (dock.contains(form) && paused()) return toast("Somebody is entering their dice. Send this when they have.");
  form.sending = true;
  const inDock = dock.contains(form);
  const { seat, version } = form.closest("[data-version]").dataset;
  const forms = inDock ? all("form", dock) : [form];
  const button = form.querySelector(".primary");
  const label = button.textContent;
  form.querySelector(".refusal").replaceChildren();
  if (!inDock) button.textContent = "Sending…";
  const reply = await whileBusy(inDock, async () => {
    const answered = await send(form.dataset.offer, answerOf(form), { seat, version, draft: form.draft });
    if (answered.ok) dropMoveDrafts(forms);
    return answered;
  });
  form.sending = false;
  if (!inDock) button.textContent = label;
  if (reply.ok && inDock) return forgetTyped(forms);
  if (reply.ok) {
    if (form.dataset.offer === "table.add_seat" && answerOf(form) === "open") return open("invitations");
    if (form.isConnected && afterForm) open(afterForm);
    else if (form.isConnected) dialog.close();
    toast(form.closest("[data-correction]") ? "Sent to the table" : "Saved");
  } else if (!form.isConnected || (inDock ? reply.code === "stale" : !dialog.open)) toast(reply.message);
  else if (reply.code === "stale") showClash(form, reply);
  else {
    refuse(form.querySelector(".refusal"), reply);
    revealFault(form, reply.message);
  }
});

// The update can arrive before the reply, and bring the same offer back with the words just sent.
function forgetTyped(sent) {
  const names = sent.map((form) => form.draft);
  for (const form of all("form", dock)) if (names.includes(form.draft) && !sent.includes(form)) form.reset();
  refreshMoves();
}

on("click", "[data-do]", async (button) => {
  const inDock = dock.contains(button);
  if ((inDock && dock.ariaBusy === "true") || (button.dataset.confirm && !confirm(button.dataset.confirm))) return;
  const forms = button.dataset.do.startsWith("table.") ? [] : all("form", dock);
  const reply = await whileBusy(inDock, () => send(button.dataset.do, JSON.parse(button.dataset.answer ?? "null")));
  if (reply.ok) dropMoveDrafts(forms);
  if (dialog.open && !(reply.ok && button.closest("[data-live]")) && !inDock) dialog.close();
  if (!reply.ok) toast(reply.message);
  else if (button.dataset.do === "table.undo") sayUndone(reply);
});

// A phone does not show the story, where an undo is told.
async function sayUndone({ version }) {
  if (Number(page.version) < version) await new Promise((resolve) => document.addEventListener("table:update", resolve, { once: true }));
  if (!dock.querySelector("[data-do^='table.withdraw:']")) toast("Undone");
}

on("click", "[data-form]", (button) => {
  afterForm = button.dataset.then;
  open(`form?offer=${encodeURIComponent(button.dataset.form)}`, JSON.parse(button.dataset.prefill ?? "{}"));
});

dialog.addEventListener("filled", ({ detail }) => {
  const form = dialog.querySelector("form.offer");
  if (!form) return;
  prefill(form, detail);
  if (restoreDraft(form, `${page.seat}:${form.dataset.offer}:${Object.values(detail)[0] ?? ""}`)) {
    const discard = element("button", { type: "button", className: "link" }, "Discard it");
    discard.onclick = () => {
      dropDraft(form.draft);
      open(`form?offer=${encodeURIComponent(form.dataset.offer)}`, detail);
    };
    form.before(element("p", { className: "notice" }, "This is your draft, which is not saved yet. ", discard));
  }
  dress(form);
  // Focus brings up a phone's keyboard, so only a form that begins with words takes it.
  const first = form.querySelector("input, textarea, select");
  if (first?.matches("[type=text], textarea")) first.focus();
  if (first?.matches("[type=text]") && first.value === first.defaultValue) first.select();
});

on("input", "form.offer", (form) => {
  dress(form);
  saveDraft(form);
  // A refusal was of the answer as it stood. Elsewhere it may quote words that are still needed.
  if (dock.contains(form)) form.querySelector(".refusal").replaceChildren();
});

on("click", "[data-switch]", (button) => showSeat(button.dataset.switch));

on("click", "button[data-tab]", (tab) => {
  page.tab = tab.dataset.tab;
  for (const other of all("button[data-tab]")) other.setAttribute("aria-pressed", other === tab);
  Object.assign(unread, { hidden: true, textContent: "" });
  log.scrollTop = log.scrollHeight;
});

chat.text.value = notes.get("chat") ?? "";
chat.addEventListener("input", () => notes.set("chat", chat.text.value));
chat.addEventListener("submit", async (event) => {
  event.preventDefault();
  const text = chat.text.value;
  if (!text.trim() || chat.sending === text) return;
  const dice = text.match(/^\s*\/r(?:oll)?\s+(.*)/i)?.[1];
  const to = chat.to.value;
  const [offer, answer] = dice ? ["table.roll", { dice }] : to ? ["table.whisper", { to, text }] : ["table.chat", text];
  chat.sending = text;
  const reply = await send(offer, answer, { draft: "chat" });
  chat.sending = null;
  chat.querySelector(".refusal").textContent = reply.ok ? "" : reply.message;
  if (reply.ok && chat.text.value.startsWith(text)) notes.set("chat", (chat.text.value = chat.text.value.slice(text.length)));
  log.scrollTop = log.scrollHeight;
});

// The dock grows and shrinks; the story's last line should stay in sight.
let logHeight = log.clientHeight;
new ResizeObserver(() => {
  if (log.scrollHeight - log.scrollTop - logHeight < 60) log.scrollTop = log.scrollHeight;
  logHeight = log.clientHeight;
}).observe(log);

if (location.search === "?guide") notes.set("guide", []);
if (notes.get("guide")) import("./guide.js");
if (document.body.matches(".screen")) import("./screen.js");
history.replaceState(null, "", page.here);
log.scrollTop = log.scrollHeight;
refreshMoves();
connect(apply);
sendLeftovers((reply, draft) => {
  if (reply.ok && draft) dropDraft(draft);
  if (reply.ok && draft === "chat") chat.text.value = "";
  toast(reply.ok ? "Saved: what you last sent has arrived." : reply.message);
});
