// Searching the lore as you type, and putting names into statements.
function sift() {
  const wanted = document.getElementById("lore-search")?.value.toLowerCase() ?? "";
  for (const entry of document.querySelectorAll(".lore li")) entry.hidden = !entry.textContent.toLowerCase().includes(wanted);
}

document.addEventListener("input", sift);
document.addEventListener("table:update", sift);

// A statement about "X" takes the name that is picked. In politics those about the other kind of name are put away.
function nameStatements() {
  for (const form of document.querySelectorAll("#dock form:has([data-key=statement])")) {
    const field = form.querySelector("[data-key=other]");
    const picked = field.querySelector(":checked + span, option:checked:not([value=null])")?.textContent.trim() ?? "";
    const [, name, kind] = picked.match(/^(.*?)(?: \((Species|People)\))?$/);
    for (const words of form.querySelectorAll("[data-key=statement] .chip span")) {
      for (const text of [words.firstChild, words.querySelector("small")?.firstChild].filter(Boolean)) {
        if (text.data !== text.named) text.blank = text.data;
        const fits = name && (!kind || words.firstChild.blank.includes(`${kind} X`));
        text.named = text.data = fits ? text.blank.replace(/(Species |People )?\bX\b/g, () => name) : text.blank;
      }
      const chip = words.closest(".chip");
      chip.hidden = Boolean(kind) && !words.firstChild.blank.includes(`${kind} X`);
      if (chip.hidden) chip.querySelector("input").checked = false;
    }
  }
}

for (const type of ["input", "table:move"]) document.addEventListener(type, nameStatements);
nameStatements();
