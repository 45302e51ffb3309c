// The catalogue's dialog: searching as one types, and orders, recruits and packs.
import { send } from "/static/connection.js";
import { dialog, open } from "/static/dialogs.js";
import { address, on, page } from "/static/page.js";

const one = (selector) => dialog.querySelector(selector);
const fields = () => Object.fromEntries(new FormData(one("#desk-form")));
const here = (more = {}) => `panel/${one(".desk").dataset.panel}?${new URLSearchParams({ ...fields(), ...more })}`;
let asked = 0;
let typing;
let fading;
let cameFrom = "panel/search";

function say(text, lasting) {
  const box = one("#desk-said");
  if (!box) return;
  box.textContent = text;
  clearTimeout(fading);
  if (!lasting) fading = setTimeout(() => (box.textContent = ""), 3000 + 60 * text.length);
}

async function refresh(more) {
  const [mine, part] = [++asked, one("#desk-part")];
  if (!part) return;
  const response = await fetch(address(here({ ...more, part: 1 }))).catch(() => null);
  const html = response?.ok && (await response.text());
  if (mine !== asked) return;
  if (response?.ok) part.innerHTML = html;
  else say("The server cannot be reached.");
  if (response?.ok) goOn();
}

// A simulation goes on for as long as it is looked at, and lets the table play between its batches.
const goOn = () => setTimeout(() => dialog.open && one("[data-unfinished]") && refresh(), 100);

// The reply to a command can come before the update that shows what it did.
const shown = (version) => new Promise((resolve) => {
  if (Number(page.version) >= version) return resolve();
  document.addEventListener("table:update", resolve, { once: true });
  setTimeout(resolve, 1500);
});

// A double tap does not order twice.
async function command(offer, answer, done) {
  const desk = one(".desk");
  if (desk.sending) return false;
  desk.sending = true;
  const last = document.querySelector("#log .line:last-child");
  const reply = await send(offer, answer);
  if (reply.ok) await shown(reply.version);
  setTimeout(() => (desk.sending = false), 250);
  const lines = [...document.querySelectorAll("#log .line")];
  const news = lines.slice(lines.indexOf(last) + 1).map((line) => line.querySelector(".words")?.textContent.trim());
  say(reply.ok ? done ?? news.slice(0, 6).join(" ") : reply.message, !reply.ok);
  return reply.ok;
}

async function addPack(file) {
  const failed = { message: "The file did not arrive: it may be over 1 MB, or the connection is lost." };
  const request = fetch(address(`pack?${new URLSearchParams({ file: file.name })}`), { method: "POST", body: file });
  const reply = await request.then((response) => response.json()).catch(() => failed);
  say(reply.message ?? reply.said, true);
  refresh();
}

if (dialog) {
  on("submit", "#desk-form", (form, event) => event.preventDefault());
  on("input", "#desk-form [name]", (input) => {
    if (one(".desk").dataset.panel === "cast" && input.name !== "q") return;
    clearTimeout(typing);
    typing = setTimeout(refresh, input.type === "search" ? 120 : 0);
  });
  on("click", "[data-refine]", ({ dataset }) => {
    const more = JSON.parse(dataset.refine);
    for (const [name, value] of Object.entries(more)) if (one(`[name=${name}]`)) one(`[name=${name}]`).value = value;
    refresh(more).then(() => dialog.scrollTo({ top: 0 }));
  });
  on("click", "[data-visit]", ({ dataset }) => {
    cameFrom = here();
    open(`panel/${dataset.visit}?${new URLSearchParams({ ...(dataset.visit === "recruit" ? fields() : {}), id: dataset.id })}`);
  });
  on("click", ".desk [data-back]", () => open(cameFrom));

  on("change", "#desk-buyer", async (select) => (await command("select", select.value, "")) && open(here()));
  on("click", "[data-order]", async ({ dataset }) => {
    if (!(await command(dataset.order, { order: dataset.text, ...("rare" in dataset && { rare: true }) }))) return;
    if (document.querySelector("#dock form:is([data-offer=roll], [data-offer=price])")) {
      dialog.close();
      document.querySelector("#dock [data-move]")?.click();
    } else refresh();
  });
  on("click", "[data-summon]", ({ dataset }) => {
    const { count, side, secret, oblivious, name } = fields();
    const what = [dataset.summon, ...new FormData(one("#desk-form")).getAll("twist")].join(";");
    command("summon", { what, count: Number(count) || 1, side: side || null, secret: Boolean(secret), oblivious: Boolean(oblivious), name: name ?? "" });
  });
  on("click", "[data-unbrew]", async ({ dataset }) => (await command("brew.remove", dataset.unbrew)) && refresh());
  on("change", "#desk-pack", (input) => input.files[0] && addPack(input.files[0]).then(() => (input.value = "")));

  dialog.addEventListener("filled", () => {
    const instead = { take: "shop", summon: "cast" }[one("form.offer")?.dataset.offer];
    if (instead) open(`panel/${instead}`);
    else if (matchMedia("(hover: hover)").matches) one(".desk [type=search]")?.focus();
    if (one(".desk")) dialog.scrollTo({ top: 0 });
    goOn();
  });
}
