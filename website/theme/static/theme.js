// Light or dark. It runs before the page is drawn, so that a saved choice never flashes.
{
  const root = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)");
  const isDark = () => (root.style.colorScheme || (system.matches ? "dark" : "")) === "dark";
  try {
    root.style.colorScheme = localStorage.getItem("colour-scheme") ?? "";
  } catch {
    // Storage is blocked: the system's choice stands.
  }

  addEventListener("DOMContentLoaded", () => {
    const button = document.getElementById("theme");
    const label = () => {
      button.textContent = isDark() ? "Light" : "Dark";
      button.ariaLabel = `${button.textContent} theme`;
    };
    button.hidden = false;
    button.addEventListener("click", () => {
      root.style.colorScheme = isDark() ? "light" : "dark";
      label();
      try {
        localStorage.setItem("colour-scheme", root.style.colorScheme);
      } catch {
        // Storage is blocked: the choice lasts for this page.
      }
    });
    system.addEventListener("change", label);
    label();
  });
}
