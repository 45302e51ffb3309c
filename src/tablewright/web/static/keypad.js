// Real dice: one tap for each face, and the last tap sends the roll.
import { changed } from "./answers.js";
import { all, element } from "./page.js";

const MOST_KEYS = 20;

function fit(form) {
  const boxes = all("input[type=number]", form);
  const next = boxes.find((box) => !box.value);
  const sides = Number((next ?? boxes.at(-1)).max);
  for (const box of boxes) box.classList.toggle("next", box === next);
  if (form.querySelector(".keypad")?.children.length === sides) return;
  form.querySelector(".keypad")?.remove();
  if (sides > MOST_KEYS) return;
  const press = (face) => () => {
    const box = boxes.find((one) => !one.value) ?? boxes.at(-1);
    box.value = face;
    changed(box);
    if (boxes.every((one) => one.value)) form.requestSubmit();
  };
  const keys = Array.from({ length: sides }, (_, n) => element("button", { type: "button", onclick: press(n + 1) }, n + 1));
  form.querySelector(".offer-body").append(element("div", { className: "keypad", role: "group", ariaLabel: "What the die shows" }, ...keys));
}

document.addEventListener("table:move", ({ detail: form }) => form?.dataset.offer === "real_dice" && fit(form));
document.addEventListener("input", ({ target: { form } }) => form?.dataset.offer === "real_dice" && fit(form));
