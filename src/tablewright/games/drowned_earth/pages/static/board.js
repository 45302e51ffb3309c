// The board's tools. The 3D view and the editor are fetched only when they are opened.
import { dialog } from "/static/dialogs.js";
import { on, page, toast } from "/static/page.js";

const CUTS = ["All floors", "Up to 3″", "Ground"];
let relief = null;

async function showRelief(shown, modelId) {
  try {
    relief ??= new (await import("./relief.js")).Relief(document.getElementById("relief"));
    if (shown) await relief.show(modelId);
    else relief.hide();
  } catch {
    return toast("The 3D view could not be opened. It needs WebGL and a connection.");
  }
  document.querySelector("[data-relief]").textContent = shown ? "Map" : "3D";
}

// A past turn's board is only looked at.
if (document.body.matches(".playing")) await import("./beside.js");
if (document.body.matches(".playing") && document.getElementById("view")) {
  const { showAll, view, zoom } = await import("/static/camera.js");
  on("click", "[data-zoom]", (button) => {
    const factor = Number(button.dataset.zoom);
    if (relief?.shown) return factor ? relief.zoom(factor) : relief.lookFrom("");
    return factor ? zoom(factor) : showAll();
  });
  on("click", "button[data-cut]", (button) => (button.textContent = CUTS[(page.cut = (Number(page.cut ?? 0) + 1) % CUTS.length)]));
  on("click", "[data-relief]", () => showRelief(!relief?.shown));
  on("click", "[data-eyes]", (button) => {
    dialog.close();
    document.querySelector("button[data-tab=board]").click();
    showRelief(true, button.dataset.eyes);
  });
  document.addEventListener("table:update", () => relief?.shown && relief.load().catch(() => {}));
  view.addEventListener("framed", () => relief?.trace());
  dialog.addEventListener("filled", async () => {
    const editor = dialog.querySelector("#editor");
    if (editor) (await import("./editor.js")).edit(editor);
  });
  await Promise.all([import("./taps.js"), import("./labels.js"), import("./cursor.js")]);
  page.board = "ready";
} else if (document.getElementById("view")) await import("./labels.js");
