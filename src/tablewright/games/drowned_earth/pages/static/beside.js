// For both kinds of table: bringing your own crew, and with miniatures, tapping a model to activate or attack it.
import { changed } from "/static/answers.js";
import { dialog } from "/static/dialogs.js";
import { all, element, toast } from "/static/page.js";
import { ask, call, load } from "./workshop.js";

dialog.addEventListener("filled", () => {
  const box = dialog.querySelector("form[data-offer=own_crew] textarea");
  if (!box) return;
  box.blur();
  const chosen = element("p", { className: "notice", role: "status", hidden: true });
  const use = (text) => {
    const [name, about] = ["name", "about"].map((key) => text.split(/^\[/m)[0].match(new RegExp(`^${key} = "(.*)"`, "m"))?.[1]);
    Object.assign(chosen, { hidden: !name, textContent: [name, about].filter(Boolean).join(": ") });
    box.parentElement.hidden = Boolean(name);
    box.value = text;
    changed(box);
  };
  const pick = (crew) => () => call("crew.toml", crew).then((reply) => reply.text()).then(use, (error) => toast(error.message));
  const saved = load().crews.filter((crew) => crew.models?.length).map((crew) => element("button", { type: "button", onclick: pick(crew) }, crew.name));
  const file = element("input", { type: "file", ariaLabel: "A crew file", onchange: async () => use(await file.files[0].text()) });
  const builder = element("a", { href: "/crews/drowned-earth", target: "_blank" }, "Open the crew builder");
  const choices = element("div", { className: "menu" }, ...saved);
  box.parentElement.before(choices, element("div", { className: "menu" }, file, builder), chosen);
  const offer = ([name, text]) => element("button", { type: "button", onclick: () => use(text) }, name);
  ask("ready").then((crews) => choices.append(...Object.entries(crews).map(offer)), (error) => toast(error.message));
});

document.querySelector("main").addEventListener("click", ({ target }) => {
  const form = all("#dock form").find((one) => !one.hidden && one.dataset.offer === "activate");
  const own = target.closest(".companion [aria-pressed]");
  if (form && own && document.getElementById("dock").ariaBusy !== "true") setTimeout(() => form.requestSubmit());
});
