// Dialogs, "why?", and the cards of things on the table.
import { address, holdFocus, on, toast } from "./page.js";

export const dialog = document.getElementById("dialog");
const body = document.getElementById("dialog-body");
const rules = document.getElementById("rules").content;

export async function open(path, prefill = {}) {
  let failure = null;
  const note = ({ detail }) => {
    if (detail.successful) return;
    try { failure = JSON.parse(detail.xhr.responseText).message; } catch { failure = "The server cannot be reached."; }
  };
  body.addEventListener("htmx:afterRequest", note, { once: true });
  const method = /^(invitations|screen)/.test(path) ? "POST" : "GET";
  const refocus = holdFocus(dialog, () => Object.assign(body.querySelector("h2") ?? body, { tabIndex: -1 }));
  await htmx.ajax(method, address(path), { source: body, target: body }).catch(() => {});
  if (failure) return toast(failure);
  if (!dialog.open) dialog.showModal();
  refocus();
  dialog.dispatchEvent(new CustomEvent("filled", { detail: prefill }));
}

on("click", "[data-open]", (button) => open(button.dataset.open));
on("click", "[data-close]", () => dialog.close());
on("click", "[data-page]", (button) => location.assign(address(button.dataset.page)));
// What opened it may have gone meanwhile.
dialog.addEventListener("close", () => {
  if (document.activeElement === document.body || dialog.contains(document.activeElement)) document.getElementById("status")?.focus({ preventScroll: true });
});
dialog.addEventListener("pointerdown", (event) => {
  const box = dialog.getBoundingClientRect();
  const outside = event.clientX < box.left || event.clientX > box.right || event.clientY < box.top || event.clientY > box.bottom;
  if (event.target === dialog && outside) dialog.close();
});

on("click", "[data-ref]", (thing, event) => {
  if (event.defaultPrevented) return;
  event.preventDefault();
  open(`card?thing=${encodeURIComponent(thing.dataset.ref)}`);
});

on("click", "[data-rules]", () => {
  body.replaceChildren(rules.cloneNode(true));
  if (!dialog.open) dialog.showModal();
});

on("toggle", "details.why", (why) => {
  const rule = rules.querySelector(`[data-rule="${CSS.escape(why.dataset.why)}"]`);
  if (why.open && rule && !why.querySelector(".rule")) why.append(rule.cloneNode(true));
  if (why.open) why.scrollIntoView({ block: "nearest" });
});

on("click", "[data-copy]", async (button) => {
  const input = document.getElementById(button.dataset.copy);
  input.select();
  // The clipboard's own interface exists only on HTTPS and localhost.
  await (navigator.clipboard?.writeText(input.value) ?? Promise.reject()).catch(() => document.execCommand("copy"));
  button.textContent = "Copied";
});
