// The form for entering or editing a model.
import { all, element } from "/static/page.js";
import { ask } from "./workshop.js";

const dialog = document.getElementById("dialog");
const form = document.getElementById("card");
const $ = (id) => document.getElementById(id);
const PARTS = ["Name", "Range", "Damage", "Properties"];
const PLAIN = new Set(["name", "damage", "range", "tokens"]);
const title = (word) => word[0].toUpperCase() + word.slice(1);
let context;

export const properties = (weapon) => Object.entries(weapon).filter(([name]) => !PLAIN.has(name))
  .map(([name, value]) => title(name) + (value === true ? "" : `(${title([value].flat().join("/"))})`)).concat(weapon.tokens ?? []);
const typed = (weapon) => [weapon.name, weapon.range?.join("/") ?? "", weapon.damage.join("/"), properties(weapon).join(", ")];

function addWeapon(values = ["", "", "", ""]) {
  const inputs = PARTS.map((label, n) => element("input", { type: "text", value: values[n], placeholder: label, ariaLabel: label }));
  inputs[0].setAttribute("list", "armoury");
  inputs[0].onchange = () => {
    const known = context.weapons.find((weapon) => weapon.name === inputs[0].value);
    if (known && !inputs[2].value) typed(known).forEach((value, n) => (inputs[n].value = value));
  };
  $("weapons").append(element("div", { className: "weapon" }, ...inputs));
}

function addSkill(name) {
  const drop = element("button", { type: "button", className: "link" }, "Remove");
  const [help, text = ""] = context.explain(name);
  const item = element("li", {}, element("b", {}, name), ` ${help} `, drop, element("small", {}, text));
  item.dataset.skill = name;
  drop.onclick = () => item.remove();
  $("skills").append(item);
}

const showHalves = () => all("[data-half]").forEach((label) => (label.hidden = form.type.value !== "cavalry"));

// `given` has the listing, the models, weapons and skills to pick from, and what to do on `save` and `restore`.
export function editCard(given) {
  context = given;
  const { profile, missing = [], written = {} } = given.listing;
  const shown = { type: "character", size: "A", frequency: 1, armour: 0, points: 0, ...profile };
  shown.ap &&= `${profile.ap[0]}[${profile.ap[1]}]`;
  shown.speed &&= profile.speed.join("/");
  for (const half of ["rider", "mount"]) {
    const fits = given.models.filter((model) => !model.mount && (model.type === "beast") === (half === "mount"));
    context[half] = [...(profile[half] ? [profile[half]] : []), ...fits];
    form[half].replaceChildren(...context[half].map((model, n) => new Option(model.name, n)));
    shown[half] = 0;
  }
  for (const input of all("[name]", form)) input.value = missing.includes(input.name) ? "" : shown[input.name] ?? "";
  for (const input of all("[data-figure]", form)) input.required = missing.includes(input.name);
  $("weapons").replaceChildren();
  (profile.weapons ?? []).forEach((weapon) => addWeapon(typed(weapon)));
  if (!profile.weapons) addWeapon();
  $("skills").replaceChildren();
  (profile.skills ?? []).forEach(addSkill);
  $("learn").replaceChildren(new Option("Add a skill", ""), ...given.skills.map((name) => new Option(name)));
  $("armoury").replaceChildren(...given.weapons.map((weapon) => new Option(weapon.name)));
  const words = Object.entries(written).map((pair) => pair.join(" ")).join("; ");
  $("written").textContent = words && `As the files have it: ${words}`;
  $("dialog-title").textContent = profile.name ?? "A new model";
  $("restore").hidden = !given.restore;
  form.querySelector(".refusal").textContent = "";
  showHalves();
  dialog.showModal();
  if (missing.length) form[missing[0]].focus();
}

form.type.onchange = showHalves;
$("close").onclick = () => dialog.close();
$("arm").onclick = () => $("weapons").children.length < 8 && addWeapon();
$("swap").onclick = () => ([form.agility.value, form.marksmanship.value] = [form.marksmanship.value, form.agility.value]);
$("learn").onchange = ({ target }) => {
  if (target.value && !all("[data-skill]").some((item) => item.dataset.skill === target.value)) addSkill(target.value);
  target.value = "";
};
$("restore").onclick = () => {
  context.restore();
  dialog.close();
};
form.onsubmit = async (event) => {
  event.preventDefault();
  const half = (name) => (form.type.value === "cavalry" && context[name][form[name].value]) || null;
  const { faction, version_of, captain, needs, stealth } = context.listing.profile;
  const own = { name: form.elements.name.value.trim(), type: form.type.value, role: form.elements.role.value || null, points: Number(form.points.value) };
  try {
    context.save(await ask("model", {
      figures: Object.fromEntries(all("[data-figure]", form).map((input) => [input.name, input.value])),
      weapons: all(".weapon", form).map((row) => all("input", row).map((input) => input.value.trim())),
      rest: { faction, version_of, captain, needs, stealth, ...own, skills: all("[data-skill]").map((item) => item.dataset.skill), rider: half("rider"), mount: half("mount") },
    }));
    dialog.close();
  } catch (error) {
    form.querySelector(".refusal").textContent = error.message;
  }
};
