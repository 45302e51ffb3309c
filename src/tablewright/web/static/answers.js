// Reading an answer out of a question's controls, and keeping what was typed until it is stored.
import { address, all, on, shelf } from "./page.js";

const drafts = shelf("localStorage");
const parts = (field) => all("[data-q]", field).filter((part) => part.parentElement.closest("[data-q]") === field);
const inputs = (form) => all("input[id], textarea[id], select[id]", form);
const ticks = (input) => input.type === "checkbox" || input.type === "radio";
export const changed = (input) => input.dispatchEvent(new Event("input", { bubbles: true }));

function picked(field) {
  const boxes = all("input:checked", field);
  if ("ordered" in field.dataset) boxes.sort((a, b) => (a.pickedAt ?? 0) - (b.pickedAt ?? 0));
  return boxes;
}

function read(field) {
  const input = field.querySelector("input, textarea, select");
  switch (field.dataset.q) {
    case "form": return Object.fromEntries(parts(field).map((part) => [part.dataset.key, read(part)]));
    case "list_of": return parts(field).filter((part) => part.parentElement.open !== false).map(read);
    case "text": case "picture": return input.value;
    case "flag": return input.checked;
    case "number": return input.value === "" ? null : Number(input.value);
    case "some_of": return picked(field).map((box) => JSON.parse(box.value));
    case "one_of": return JSON.parse((input.matches("select") ? input : picked(field)[0])?.value ?? "null");
    default: return JSON.parse(input.value || "null");
  }
}

export function answerOf(form) {
  const field = form.querySelector("[data-q]");
  return field ? read(field) : null;
}

// The reverse of `read`.
export function write(field, value) {
  const input = field.querySelector("input, textarea, select");
  const kind = field.dataset.q;
  if (kind === "form") parts(field).forEach((part) => write(part, value?.[part.dataset.key]));
  else if (kind === "list_of") {
    parts(field).forEach((part, n) => {
      if (part.parentElement.matches("details")) part.parentElement.open = n < value?.length;
      write(part, value?.[n]);
    });
  } else if (kind === "flag") input.checked = Boolean(value);
  else if (kind === "text" || kind === "number") input.value = value ?? "";
  else if (kind === "point" || kind === "path" || input.matches("select")) input.value = value == null && !input.matches("select") ? "" : JSON.stringify(value ?? null);
  else if (kind !== "picture") {
    const wanted = [value ?? []].flat().map((one) => JSON.stringify(one));
    for (const box of all("input", field)) Object.assign(box, { checked: wanted.includes(box.value), pickedAt: wanted.indexOf(box.value) });
  }
}

export function prefill(form, values) {
  for (const [key, value] of Object.entries(values)) {
    const field = form.querySelector(`[data-key="${key}"]`);
    const choice = all("input, option", field).find((item) => item.value === JSON.stringify(value));
    if (choice) {
      choice[choice.matches("option") ? "selected" : "checked"] = true;
    } else if (field.dataset.q === "text") {
      field.querySelector("input, textarea").value = value;
    }
  }
}

export function saveDraft(form) {
  const values = inputs(form).map((input) => [input.id.slice(form.id.length), ticks(input) ? input.checked : input.value]);
  drafts.set(form.draft, { since: form.dataset.since, values: Object.fromEntries(values) });
}

// Words outlast the occasion that they were typed for; picks do not.
export function restoreDraft(form, name) {
  form.draft = name;
  const draft = drafts.get(name);
  if (!draft) return false;
  for (const input of inputs(form)) {
    const value = draft.values[input.id.slice(form.id.length)];
    if (value === undefined || (draft.since !== form.dataset.since && !input.matches("textarea, [type=text]"))) continue;
    input[ticks(input) ? "checked" : "value"] = value;
  }
  return true;
}

// Gives a form that is offered again all that was entered in it before.
export function carryOver(old, form) {
  for (const input of inputs(old)) {
    const twin = document.getElementById(form.id + input.id.slice(old.id.length));
    if (twin) Object.assign(twin, ticks(input) ? { checked: input.checked, pickedAt: input.pickedAt } : { value: input.value });
  }
}

export const dropDraft = (name) => drafts.drop(name);

// Shows whatever depends on the controls' values.
export function dress(form) {
  for (const button of all("[data-idea][data-value]", form)) {
    button.setAttribute("aria-pressed", document.getElementById(button.dataset.idea).value === button.dataset.value);
  }
  for (const output of all("output[for]", form)) output.value = output.previousElementSibling.selectedOptions[0]?.dataset.hintText ?? "";
  for (const field of all("[data-ordered]", form)) {
    for (const label of all("[data-place]", field)) delete label.dataset.place;
    picked(field).forEach((box, index) => (box.nextElementSibling.dataset.place = index + 1));
  }
  for (const field of all("[data-q=point], [data-q=path]", form)) {
    const value = read(field) ?? [];
    const places = field.dataset.q === "point" && value.length ? [value, value] : value;
    field.querySelector(".trace polyline").setAttribute("points", places.map(([x, y]) => `${x},${y}`).join(" "));
  }
  const typed = all("input[type=text], textarea", form).some((box) => box.value !== box.defaultValue);
  form.classList.toggle("filled", typed || Boolean(form.querySelector("input:checked")));
}

on("input", "[data-q] input", (input) => {
  input.pickedAt = performance.now();
  const field = input.closest("[data-q]");
  if (field.dataset.q !== "one_of") return;
  for (const other of all("input", field)) if (other !== input) other.checked = false;
});

on("click", "[data-idea]", (button) => {
  const input = document.getElementById(button.dataset.idea);
  input.value = button.dataset.value ?? button.textContent;
  changed(input);
});

on("click", "[data-nudge]", (button) => {
  const input = document.getElementById(button.dataset.nudge);
  input.value = Math.min(input.max, Math.max(input.min, Number(input.value) + Number(button.value)));
  changed(input);
});

// A refusal begins with the label of the field at fault, which may have scrolled out of sight.
export function revealFault(form, message) {
  const labelled = (title) => title.firstChild && message.startsWith(title.firstChild.textContent.trim().replace(/\?$/, ""));
  const titles = all(".field > :is(label[for], legend)", form).filter(labelled);
  const [longest] = titles.sort((a, b) => b.firstChild.length - a.firstChild.length);
  longest?.parentElement.scrollIntoView({ block: "nearest" });
}

on("click", "[data-list]", (button) => {
  button.parentElement.classList.add("listed");
  button.parentElement.querySelector("input").focus();
});

on("change", "[data-picture]", async (chooser) => {
  const input = document.getElementById(chooser.dataset.picture);
  const status = chooser.closest("[data-q]").querySelector("output");
  const save = chooser.form.querySelector(".primary");
  const [body] = chooser.files;
  if (!body) return;
  [save.disabled, status.textContent] = [true, "Uploading…"];
  const failed = { message: "The picture did not arrive: it may be over 12 MB, or the connection is lost." };
  const reply = await fetch(address("pictures"), { method: "POST", body }).then((response) => response.json()).catch(() => failed);
  [save.disabled, status.textContent, input.value] = [false, reply.id ? "Ready." : reply.message, reply.id ?? ""];
  changed(input);
});

on("input", "[data-sensible]", (select) => (document.getElementById(select.dataset.sensible).value = select.value));

on("pointerdown", ".trace", (pad, down) => {
  const field = pad.closest("[data-q]");
  const input = field.querySelector("input[type=hidden]");
  const box = pad.viewBox.baseVal;
  const most = Number(field.dataset.most);
  const within = (value, low, size) => Math.round(Math.min(Math.max(value, low), low + size));
  let places = [];
  const trace = (event) => {
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(pad.getScreenCTM().inverse());
    const place = [within(x, box.x, box.width), within(y, box.y, box.height)];
    const last = places.at(-1);
    if (last && Math.hypot(last[0] - place[0], last[1] - place[1]) < box.width / 50) return;
    if (places.length >= most) places = places.filter((_, index) => most > 1 && index % 2 === 0);
    places.push(place);
    input.value = JSON.stringify(field.dataset.q === "point" ? place : places);
    changed(input);
  };
  pad.setPointerCapture(down.pointerId);
  pad.addEventListener("pointermove", trace);
  pad.addEventListener("lostpointercapture", () => pad.removeEventListener("pointermove", trace), { once: true });
  trace(down);
});
