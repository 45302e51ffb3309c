// Runs before the page is drawn, so that it never flashes in the wrong theme.
{
  const show = (theme) => {
    document.documentElement.dataset.theme = theme;
    for (const button of document.querySelectorAll("[data-set-theme]")) {
      button.setAttribute("aria-pressed", button.dataset.setTheme === theme);
    }
  };
  const remembered = () => { try { return localStorage.getItem("theme") ?? "auto"; } catch { return "auto"; } };
  show(remembered());
  for (const type of ["DOMContentLoaded", "htmx:afterSwap"]) {
    document.addEventListener(type, () => show(document.documentElement.dataset.theme));
  }
  document.addEventListener("click", ({ target }) => {
    const theme = target.closest?.("[data-set-theme]")?.dataset.setTheme;
    if (!theme) return;
    show(theme);
    try { localStorage.setItem("theme", theme); } catch { /* It then lasts for this page alone. */ }
  });
}
