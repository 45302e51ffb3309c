// The map shows the reach of the chosen unit only, and can be dragged about when it is zoomed in.
const REACH = { move: [1, 1], march: [2, 4] };

function cube(hex) {
  const [x, y] = hex.dataset.placeAt.split(" ").map(Number);
  const z = y - Math.floor(x / 2);
  return [x, z, -x - z];
}

function showReach() {
  const form = document.querySelector("#dock form:not([hidden])");
  const reach = REACH[form?.dataset.offer];
  const unit = reach && form.querySelector("[data-key=unit] :checked")?.dataset.for;
  const home = unit && document.querySelector(`.token[data-ref="${unit}"]`)?.closest(".hex");
  for (const hex of document.querySelectorAll(".hex:is([aria-pressed], .far)")) {
    const distance = home && Math.max(...cube(hex).map((value, axis) => Math.abs(value - cube(home)[axis])));
    hex.classList.toggle("far", Boolean(home) && (distance < reach[0] || distance > reach[1]));
  }
}

for (const type of ["table:move", "table:update", "input"]) document.addEventListener(type, showReach);
showReach();

document.addEventListener("change", ({ target }) => {
  if (target.id !== "zoom") return;
  const focus = document.querySelector(".token[aria-pressed=true]") ?? document.querySelector(".hex[data-ref=A44]");
  focus.scrollIntoView({ block: "center", inline: "center" });
});

document.addEventListener("pointermove", (event) => {
  if (event.pointerType === "mouse" && event.buttons === 1) {
    event.target.closest?.(".viewport")?.scrollBy(-event.movementX, -event.movementY);
  }
});
