// Searching the lore as you type.
function sift() {
  const wanted = document.getElementById("lore-search")?.value.toLowerCase() ?? "";
  for (const entry of document.querySelectorAll(".lore li")) entry.hidden = !entry.textContent.toLowerCase().includes(wanted);
}

document.addEventListener("input", sift);
document.addEventListener("table:update", sift);
