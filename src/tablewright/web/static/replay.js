// The replay's slider. One moment is fetched at a time, and the last one asked for wins.
import "./dialogs.js";
import { address, element, on, toast } from "./page.js";

const [slider, play, when] = ["step", "play", "when"].map((id) => document.getElementById(id));
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const showLatest = () => document.getElementById("told").lastElementChild?.scrollIntoView({ block: "nearest" });
let [shown, busy] = [slider.value, false];

// Gives the step that it has shown.
async function show(query) {
  const response = await fetch(address(`history?${query}`)).catch(() => null);
  if (!response?.ok) {
    play.ariaPressed = "false";
    toast("The server did not answer.");
    return slider.value;
  }
  const { content } = element("template", { innerHTML: await response.text() });
  when.dataset.now = content.getElementById("when").dataset.now;
  for (const id of ["board", "told", "when"]) document.getElementById(id).replaceChildren(...content.getElementById(id).childNodes);
  document.dispatchEvent(new Event("table:past"));
  showLatest();
  return content.getElementById("step").defaultValue;
}

async function follow() {
  if (busy) return;
  for (busy = true; shown !== slider.value;) await show(`at=${(shown = slider.value)}`);
  busy = false;
}

on("click", "[data-chapter]", async ({ dataset }) => {
  shown = slider.value = await show(`chapter=${Number(when.dataset.now) + Number(dataset.chapter)}`);
});

slider.addEventListener("input", follow);
on("click", "[data-step]", (button) => {
  slider.stepUp(Number(button.dataset.step));
  follow();
});
play.addEventListener("click", async () => {
  const run = (play.run = {});
  play.ariaPressed = String(play.ariaPressed !== "true");
  if (slider.value === slider.max) slider.value = 0;
  while (play.ariaPressed === "true" && play.run === run) {
    slider.stepUp();
    await Promise.all([follow(), pause(700)]);
    if (slider.value === slider.max) play.ariaPressed = "false";
  }
});
showLatest();
