// Answering on the board itself: a tap on a model or a place fills in "your move", and the server draws the result.
import { answerOf, changed } from "/static/answers.js";
import { post } from "/static/connection.js";
import { open } from "/static/dialogs.js";
import { all, element, holdFocus, on, page } from "/static/page.js";
import { encompass, frame, placeAt, showAll, view } from "/static/camera.js";

const CEILINGS = [9999, 450, 150];
const dock = document.getElementById("dock");
const aiming = document.getElementById("aiming");
const choices = document.getElementById("choices");
const phone = matchMedia("(max-width: 800px)");
const forms = () => all("form", dock);
const current = () => forms().find((form) => !form.hidden);
const fieldOf = (form) => form?.querySelector("[data-q=point], [data-q=path]");
const optionFor = (form, id) => form?.querySelector(`input[data-for="${CSS.escape(id)}"]`);
const offered = (id) => forms().find((form) => form.dataset.offer === id);
const chip = (label, onclick) => element("button", { type: "button", onclick }, label);
// What the last tap may have meant, and which place of the path it set.
let meanings = { form: null, buttons: [], index: 0 };
let detouring = false;
let drawn = "";
let taps = 0;
let followed = "";

async function panel(name, query) {
  const response = await post(`panel/${name}`, query).catch(() => null);
  return element("template", { innerHTML: response?.ok ? await response.text() : "" }).content;
}

function turnTo(form) {
  if (form) dock.querySelector(`[data-move="${CSS.escape(form.dataset.offer)}"]`).click();
  return form;
}

function placesIn(form) {
  const field = fieldOf(form);
  const value = JSON.parse(field?.querySelector("input[type=hidden]").value || "null");
  return !value ? [] : field.dataset.q === "path" ? value : [value];
}

function write(form, places) {
  const field = fieldOf(form);
  const input = field.querySelector("input[type=hidden]");
  field.querySelector("select").value = "";
  input.value = JSON.stringify(field.dataset.q === "path" ? places : places[0]);
  changed(input);
}

function setPlace(form, place, buttons = []) {
  const places = placesIn(form);
  const index = Math.max(0, places.length - 1);
  places.splice(index, detouring ? 0 : 1, place);
  meanings = { form, buttons: buttons.length > 1 ? buttons : [], index };
  detouring = false;
  write(form, places);
}

function showChoices() {
  const form = current();
  const places = placesIn(form);
  if (!places.length) detouring = false;
  const buttons = meanings.form === form && places.length ? [...meanings.buttons] : [];
  for (const button of buttons) button.ariaPressed = String(JSON.parse(button.dataset.where).join() === places[meanings.index]?.join());
  const replace = (path) => () => {
    meanings.buttons = [];
    write(form, path);
  };
  const furthest = aiming.firstElementChild?.dataset.furthest;
  if (furthest && places.length) buttons.unshift(chip("As far as it can go", replace([JSON.parse(furthest)])));
  if (places.length && fieldOf(form).dataset.q === "path") {
    const detour = chip(detouring ? "Tap the waypoint" : "Add a waypoint", () => {
      detouring = !detouring;
      showChoices();
    });
    detour.dataset.detour = "";
    buttons.push(Object.assign(detour, { ariaPressed: String(detouring) }));
    if (places.length > 1) buttons.push(chip("Clear waypoints", replace(places.slice(-1))));
  }
  const refocus = holdFocus(choices, () => view);
  choices.replaceChildren(...buttons);
  refocus();
}

async function draw() {
  const form = current();
  const query = form && { offer: form.dataset.offer, answer: JSON.stringify(answerOf(form)) };
  const key = JSON.stringify([query, page.seat, page.version]);
  if (key === drawn) return;
  drawn = key;
  const layer = query && query.answer !== "null" && (await panel("aim", query)).querySelector("svg");
  if (key !== drawn) return;
  aiming.replaceChildren(layer || "");
  frame();
  showChoices();
}

// The place is read first: on a phone, unfolding the form moves the board.
const tapPlace = (event) => choosePlace(placeAt(event.clientX, event.clientY));

async function choosePlace({ x, y, ceiling = CEILINGS[page.cut ?? 0] }) {
  const form = turnTo(fieldOf(current()) ? current() : offered("move"));
  if (!form) return;
  const mine = ++taps;
  const query = { offer: form.dataset.offer, x: x.toFixed(), y: y.toFixed(), ceiling: String(ceiling) };
  const buttons = all("button", await panel("places", query));
  if (mine === taps && buttons.length && form.isConnected) setPlace(form, JSON.parse(buttons[0].dataset.where), buttons);
}

// The frame ticks the option with a thing's `data-spot`, once the form that has that option is in front.
function tapThing(thing, event) {
  const { spot, model, at } = thing.dataset;
  const form = current();
  const own = offered(`deploy:${spot}`) ?? offered(`react:${spot}`);
  const placed = fieldOf(form) && form.dataset.offer !== "move";
  if (own) return turnTo(own);
  // A finger that deploys beside a model often lands on it.
  if (model && event.isTrusted && form?.dataset.offer.startsWith("deploy:")) return tapPlace(event);
  if (optionFor(form, spot) || (!placed && turnTo(forms().find((other) => optionFor(other, spot))))) {
    // Where the only question is which model, the tap is the answer.
    const alone = current().querySelector(".offer-body > [data-q=one_of]") && !("forecast" in current().dataset);
    if ((alone || current().dataset.offer === "activate") && dock.ariaBusy !== "true") setTimeout((chosen) => chosen.requestSubmit(), 0, current());
    return;
  }
  if (fieldOf(form) && at && (placed || !model)) return setPlace(turnTo(form), JSON.parse(at));
  if (model) return open(`card?thing=${encodeURIComponent(model)}`);
  tapPlace(event);
}

// A phone cannot show the whole table at a size that a finger can use.
function follow() {
  if (!phone.matches) return;
  const active = view.querySelector(".token.active");
  const concerned = all(".token", view).filter(({ dataset: { spot } }) => offered(`react:${spot}`) || optionFor(current(), spot));
  const places = [active, ...concerned].filter(Boolean).map((token) => JSON.parse(token.dataset.at));
  for (const stop of all("#tokens .stop")) places.push([stop.cx.baseVal.value, stop.cy.baseVal.value]);
  for (const line of all("#tokens .threat line")) places.push([line.x1.baseVal.value, line.y1.baseVal.value], [line.x2.baseVal.value, line.y2.baseVal.value]);
  // A form with a pad for dice leaves only a strip of the board.
  const strip = view.clientHeight < view.clientWidth / 2;
  const now = active ? JSON.stringify([places, strip]) : "";
  if (now === followed) return;
  followed = now;
  if (active) encompass(places, strip ? 800 : 1700);
  else showAll();
}

view.addEventListener("click", (event) => {
  const thing = event.target.closest("[data-spot]");
  if (thing) tapThing(thing, event);
  else tapPlace(event);
});
view.addEventListener("place", ({ detail }) => choosePlace(detail));
on("click", "[data-where]", (button) => write(meanings.form, placesIn(meanings.form).with(meanings.index, JSON.parse(button.dataset.where))));
on("input", "#dock form", () => setTimeout(draw));
document.addEventListener("table:move", draw);
for (const event of ["table:move", "table:update"]) document.addEventListener(event, () => requestAnimationFrame(follow));
new ResizeObserver(follow).observe(view);
draw();
