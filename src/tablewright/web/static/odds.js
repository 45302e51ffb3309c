// The odds page. One question is out at a time, so a dragged slider cannot queue up work.
const form = document.getElementById("figures");
const box = document.getElementById("chances");
let [busy, stale] = [false, false];

function value(input) {
  if (input.type === "checkbox") return input.dataset.kind === "flag" ? input.checked : Number(input.checked);
  return input.type === "text" ? input.value : JSON.parse(input.type === "number" ? Number(input.value) : input.value);
}

async function update() {
  if ((stale = busy)) return;
  busy = true;
  const body = JSON.stringify(Object.fromEntries([...form.querySelectorAll("[name]")].map((input) => [input.name, value(input)])));
  const response = await fetch(form.getAttribute("action"), { method: "POST", body, headers: { "Content-Type": "application/json" } }).catch(() => null);
  if (response?.ok) box.innerHTML = await response.text();
  else box.textContent = "The server did not answer.";
  busy = false;
  if (stale) update();
}

form.addEventListener("input", ({ target }) => {
  if (target.type === "range") target.nextElementSibling.value = target.value;
  if (target.type === "number") target.previousElementSibling.value = target.value;
  update();
});
form.addEventListener("submit", (event) => event.preventDefault());
