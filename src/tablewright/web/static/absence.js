// Slow play: a notification when it is your move, and what you missed when you come back.
import { dialog, open } from "./dialogs.js";
import { address, on, page, shelf, toast } from "./page.js";

const AWAY_MS = 5 * 60 * 1000;
const PATIENCE_MS = 30 * 1000;
const notes = shelf("localStorage");
const wanted = () => notes.get("notify") && window.Notification?.permission === "granted";
// Somebody who has just come in by their link, to a story that is well under way. A ready-made opening is not.
const told = (kind) => document.querySelectorAll(`body:not(.screen) #log ${kind}`).length;
let late = location.search === "?joined" && Number(page.version) >= 10 && told(".line.event") >= (told(".die") ? 3 : 10);
let up = Boolean(document.querySelector(".status.up"));
let waiting;

function bePatient() {
  delete page.quiet;
  clearTimeout(waiting);
  waiting = setTimeout(() => (page.quiet = "yes"), PATIENCE_MS);
}

const remember = () => notes.set(`seen:${page.seat}`, { version: Number(page.version), at: Date.now() });

async function catchUp() {
  const seen = notes.get(`seen:${page.seat}`);
  const missed = seen && seen.version < Number(page.version) && Date.now() - seen.at > AWAY_MS;
  remember();
  // The server answers "no content" when nothing worth telling has happened.
  const path = `recap?since=${seen?.version}`;
  if (missed && !dialog.open && (await fetch(address(path))).status === 200) return open(path);
  if (page.opening || late) open(page.opening || "recap");
  [page.opening, late] = ["", false];
}

document.addEventListener("table:update", () => {
  const now = Boolean(document.querySelector(".status.up"));
  if (now && !up && document.hidden && wanted()) {
    const note = new Notification("Your move", { body: document.querySelector("#bar h1").textContent, tag: page.here, icon: "/static/icon.svg" });
    note.onclick = () => window.focus();
  }
  up = now;
  bePatient();
  if (!document.hidden) remember();
});
document.addEventListener("visibilitychange", () => (document.hidden ? remember() : catchUp()));

dialog.addEventListener("filled", () => dialog.querySelector("[data-notify]")?.setAttribute("aria-checked", Boolean(wanted())));
on("click", "[data-notify]", async (button) => {
  if (!window.Notification || !isSecureContext) return toast("This browser gives notifications only over HTTPS. The tab's title says when it is your move.");
  const on = !wanted() && (await Notification.requestPermission()) === "granted";
  if (!on && Notification.permission === "denied") toast("Notifications are blocked for this site in the browser's settings.");
  notes.set("notify", on);
  button.ariaChecked = on;
});

catchUp();
