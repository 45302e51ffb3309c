// The table: its panes, tapping figures and squares, the map's keyboard cursor, and the GM's map tools.
import { changed } from "/static/answers.js";
import { closeIn, encompass, frame, placeAt, showAll, view, zoom } from "/static/camera.js";
import { send } from "/static/connection.js";
import { dialog, open } from "/static/dialogs.js";
import { ARROWS, address, all, holdFocus, on, page, shelf, toast } from "/static/page.js";

const WAYS = ["stride", "move", "step", "sprint"];
const BY_CORNERS = ["map.wall", "map.door", "map.erase"];
const notes = shelf("sessionStorage");
const phone = matchMedia("(max-width: 800px)");
const one = (selector) => document.querySelector(selector);
const formFor = (offer) => one(`#dock form[data-offer="${CSS.escape(offer)}"]`);
const activeForm = () => one("#dock form:not([hidden])");
const show = (form) => one(`#dock [data-move="${CSS.escape(form.dataset.offer)}"]`)?.click();
const tool = () => (one("#map-tools")?.open ? one("#map-tool").value : "");
const chart = () => view.querySelector("[data-size]");
let first = null;
let cursor = null;
let followed = "";
let building = false;
let asked = Infinity;

async function command(offer, answer) {
  const reply = await send(offer, answer);
  if (!reply.ok) toast(reply.message);
}

// A phone has room for a sheet or for a form, but not for both.
const foldDock = () => phone.matches && !one(".dock.folded") && one("[data-fold]")?.click();

function showPane(name) {
  const refocus = holdFocus(one("main"), () => one(`button[data-pane=${page.pane}]`));
  page.pane = one(`button[data-pane=${name}]`) ? name : "scene";
  notes.set("pane", page.pane);
  for (const button of all("button[data-pane]")) button.setAttribute("aria-pressed", button.dataset.pane === page.pane);
  refocus();
}

function mark() {
  const goal = JSON.parse(activeForm()?.querySelector("[data-q=point] input")?.value || "null");
  const square = (at, kind = "") => (at ? `<rect class="${kind}" x="${at[0] * 100 + 6}" y="${at[1] * 100 + 6}" width="88" height="88" rx="14"/>` : "");
  const begun = first && BY_CORNERS.some((kind) => tool().startsWith(kind)) ? `<circle cx="${first[0] * 100}" cy="${first[1] * 100}" r="20"/>` : square(first);
  one("#marker").innerHTML = `<svg class="layer marking" aria-hidden="true">${square(goal)}${begun}${square(cursor, "cursor")}</svg>`;
  if (chart()) frame();
}

// A second tap on the same square goes there.
function goTo(square) {
  const active = activeForm();
  const offered = WAYS.map(formFor).filter(Boolean);
  const form = offered.includes(active) ? active : offered[0];
  if (!form) return;
  const input = form.querySelector("[data-q=point] input");
  if (form === active && input.value === JSON.stringify(square)) return form.requestSubmit();
  if (form !== active || one(".dock.folded")) show(form);
  input.value = JSON.stringify(square);
  changed(input);
}

function useTool(x, y, door) {
  const [offer, ...words] = tool().split(" ");
  const square = [Math.floor(x), Math.floor(y)];
  const chosen = one(".tile.chosen")?.dataset.spot;
  if (offer === "put") return chosen ? command(`put:${chosen}`, { at: square }) : toast("Tap a figure first.");
  if (offer === "map.set_door") return door ? open(`form?offer=${offer}`, { door }) : toast("Tap a door.");
  if (offer === "map.label") return open(`form?offer=${offer}`).then(() => (dialog.querySelector("[data-q=point] input").value = JSON.stringify(square)));
  const place = BY_CORNERS.includes(offer) ? [Math.round(x), Math.round(y)] : square;
  const line = first && [first, place];
  first = line ? null : place;
  mark();
  if (line) command(offer, words.length ? { kind: words.join(" "), line } : { line });
  else toast("Now tap the other end.");
}

// A door that is out of reach is walked up to.
function approach(door) {
  const [x, y] = ownSquare();
  const far = ([east, south]) => Math.hypot(east - x, south - y);
  const [nearest] = (door.dataset.squares ?? "").split(" ").map((each) => each.split(",").map(Number)).sort((a, b) => far(a) - far(b));
  toast(door.dataset.words);
  if (door.dataset.squares && far(nearest)) goTo(nearest);
}

// Tapping a foe or a door brings up the form that can use it. The GM's other taps choose whom they play.
function tapThing(thing, event) {
  const input = `input[data-for="${CSS.escape(thing.dataset.spot)}"]`;
  const active = activeForm();
  const gm = one(".campaign.gm") && thing.dataset.ref;
  const offer = active?.dataset.offer;
  const unbegun = ["task", "call"].includes(offer) && active.querySelector("[data-key=task] select").value === "null";
  const idle = unbegun || (["call", "inflict"].includes(offer) && one(".dock.folded"));
  if (!tool() && active?.querySelector(input) && !idle) return;
  const form = all("#dock form").find((each) => /^(attack|door)/.test(each.dataset.offer) && each.querySelector(input));
  if (form && !tool() && page.pane === "scene" && (one(".order") || thing.dataset.door)) return show(form);
  event.stopPropagation();
  event.preventDefault();
  if (!thing.dataset.ref) return approach(thing);
  if (!gm) return open(`card?thing=${encodeURIComponent(thing.dataset.ref)}`);
  if (!thing.matches(".chosen")) command("select", thing.dataset.spot);
  if (!tool() && (page.pane === "cast" || thing.matches(".chosen"))) showPane("sheet");
}

function describe([x, y]) {
  const { size, ground, words } = chart().dataset;
  const letters = (n) => (n >= 26 ? letters(Math.floor(n / 26) - 1) : "") + String.fromCharCode(65 + (n % 26));
  const here = all(`[data-square="${x},${y}"], [data-squares~="${x},${y}"]`, view).map((thing) => thing.querySelector("title").textContent);
  return [`${letters(x)}${y + 1}`, JSON.parse(words)[ground[y * (parseInt(size) / 100) + x]], ...here].join(". ");
}

function moveCursor(event) {
  const step = ARROWS[event.key];
  if (!chart() || !(step || (event.key === "Enter" && cursor))) return;
  event.preventDefault();
  if (!step) {
    const token = view.querySelector(`[data-square="${cursor}"]`);
    if (token && (!tool() || tool() === "put")) return token.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true }));
    return tool() ? useTool(cursor[0] + 0.4, cursor[1] + 0.4, view.querySelector(`[data-squares~="${cursor}"]`)?.dataset.door) : goTo(cursor);
  }
  const sides = chart().dataset.size.split(" ").map((side) => side / 100);
  const start = cursor ?? ownSquare();
  cursor = start.map((at, axis) => Math.min(sides[axis] - 1, Math.max(0, at + step[axis])));
  closeIn(cursor[0] * 100 + 50, cursor[1] * 100 + 50, 9999);
  one("#announcer").textContent = describe(cursor);
  mark();
}

const ownToken = () => (one(".campaign.gm") ? one(".token.acting") ?? one(".token.chosen") : one(`#token-${page.seat || "none"}`) ?? one(".token.acting") ?? one(".token"));

const ownSquare = () => ownToken()?.dataset.square.split(",").map(Number) ?? [0, 0];

// The nearest opponent is kept in view too, unless that would make the figures too small to tap.
function closeInOn(token) {
  const middle = (each) => each.dataset.square.split(",").map((at) => at * 100 + 50);
  const [x, y] = middle(token);
  const apart = ([east, south]) => Math.max(Math.abs(east - x), Math.abs(south - y));
  const others = all(token.matches(".foes") ? ".token:not(.foes, .bystanders, .down)" : ".token.foes:not(.down)").map(middle);
  const other = others.filter((each) => apart(each) <= 1000).sort((a, b) => apart(a) - apart(b))[0] ?? [x, y];
  encompass([[x, y], other], 1100);
}

// A pad for dice leaves a phone only a strip of the map, which should be the one with the figure in it.
function keepInSight() {
  const [main, token] = [document.querySelector("main"), ownToken()];
  if (!phone.matches || !token || !view.clientHeight || !document.getElementById("keypad")) return;
  const [figure, ground, room] = [token, view, main].map((part) => part.getBoundingClientRect());
  if (figure.bottom > room.bottom && figure.bottom < ground.bottom) main.scrollTop += figure.bottom - room.bottom + figure.height;
}

function update() {
  const making = Boolean(one(".campaign.building"));
  showPane(making === building ? page.pane ?? notes.get("pane") ?? "scene" : making ? "sheet" : "scene");
  if (making && !building) setTimeout(foldDock);
  building = making;
  const unchosen = all(".campaign .unchosen");
  if (making && unchosen.length > asked) setTimeout(() => dialog.open || unchosen.at(-1).click(), 150);
  asked = unchosen.length;
  // The page keeps what was typed, but a distance belongs to the move that it was typed for.
  for (const input of all("#dock [data-key=metres] input")) {
    if (input.most && input.most !== input.max && WAYS.includes(input.form.dataset.offer)) input.value = input.max;
    input.most = input.max;
  }
  const narration = one("#narration");
  if (narration && phone.matches && notes.get("told") !== narration.textContent) {
    notes.set("told", narration.textContent);
    narration.open = true;
  }
  const token = ownToken();
  const now = `${chart()?.dataset.name} ${phone.matches ? `${token?.id} ${token?.dataset.square}` : ""}`;
  if (chart() && now !== followed && view.clientWidth) {
    followed = now;
    if (phone.matches && token) closeInOn(token);
    else showAll();
  }
  showWay();
}

function showWay() {
  const offer = activeForm()?.dataset.offer;
  document.body.toggleAttribute("data-attacking", Boolean(offer?.startsWith("attack")));
  page.way = WAYS.includes(offer) ? offer : one(".order") ? WAYS.find(formFor) ?? "" : "";
  mark();
}

if (view && one(".playing")) {
  on("click", "button[data-pane]", (button) => {
    if (button.dataset.pane !== "scene") foldDock();
    showPane(button.dataset.pane);
    update();
  });
  on("click", "#dock :is([data-move], .primary)", () => phone.matches && one("#narration")?.removeAttribute("open"));
  new ResizeObserver(keepInSight).observe(document.querySelector("main"));
  on("click", "[data-zoom]", ({ dataset }) => (dataset.zoom === "all" ? showAll() : zoom(Number(dataset.zoom))));
  on("input", "#dock [data-q=point]", () => setTimeout(mark));
  on("click", "[data-to-map]", () => {
    showPane("scene");
    view.focus();
  });
  on("input", "#map-tool", () => mark((first = null)));
  on("click", "[data-task]", ({ dataset }) => {
    const form = formFor("task");
    if (!form) return toast("No task can be begun just now.");
    const select = form.querySelector("select");
    const known = (key) => all("option", select).some((option) => option.value === JSON.stringify(key));
    const key = known(dataset.task) ? dataset.task : /aid|restriction/.test(dataset.task) ? "diagnose" : /persuade|indoc|interr/.test(dataset.task) ? "assess-situation" : "";
    if (key !== dataset.task) toast(key ? "That follows from this task." : "That follows from another task.");
    if (!key) return;
    show(form);
    select.value = JSON.stringify(key);
    changed(select);
    showPane("scene");
    update();
  });
  one("main").addEventListener("click", (event) => {
    const thing = event.target.closest("[data-spot]");
    const drawing = tool() && tool() !== "put" && view.contains(event.target);
    if (thing && !drawing) tapThing(thing, event);
  }, true);
  view.addEventListener("click", (event) => {
    if (!chart() || (event.target.closest("[data-spot]") && (!tool() || tool() === "put"))) return;
    const { x, y } = placeAt(event.clientX, event.clientY);
    event.stopPropagation();
    if (tool()) useTool(x / 100, y / 100, event.target.closest("[data-door]")?.dataset.door);
    else goTo([Math.floor(x / 100), Math.floor(y / 100)]);
  });
  view.addEventListener("keydown", moveCursor);
  view.addEventListener("focus", () => view.matches(":focus-visible") && chart() && mark((cursor ??= ownSquare())));
  view.addEventListener("blur", () => mark((cursor = null)));
  document.addEventListener("table:move", showWay);
  document.addEventListener("table:update", update);

  // These forms of the menu need the map, or a file.
  dialog.addEventListener("filled", () => {
    const offer = dialog.querySelector("form.offer")?.dataset.offer ?? "";
    const option = all("#map-tool option").find((each) => each.value.split(" ")[0] === offer.split(":")[0]);
    if (offer === "map.import") return open("panel/import");
    if (!option || offer === "map.set_door" || tool() === offer) return;
    dialog.close();
    showPane("scene");
    one("#map-tools").open = option.selected = true;
    view.focus();
    toast("Tap the map.");
  });
  on("submit", "#map-upload", async (form, event) => {
    event.preventDefault();
    const [body] = form.elements.file.files;
    const query = new URLSearchParams({ file: body.name, name: form.elements.title.value, across: form.elements.across.value || 0 });
    form.querySelector("button").disabled = true;
    const failed = { message: "The file did not arrive: it may be too large, or the connection is lost." };
    const reply = await fetch(address(`map?${query}`), { method: "POST", body }).then((response) => response.json()).catch(() => failed);
    form.querySelector("button").disabled = false;
    form.querySelector(".refusal").textContent = reply.message ?? "";
    if (reply.message) return;
    dialog.close();
    showPane("scene");
    toast([`${reply.size.join(" by ")} squares.`, ...reply.warnings].join(" "));
  });
  update();
}
