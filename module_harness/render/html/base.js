/**
 * # Module: render.html.base
 *
 * Lets the reader of any page switch its theme.
 *
 * ## Spec
 * - A click on the theme button swaps light and dark, and the button names the theme that the next click gives.
 *
 * ## Agentic Contracts
 * - The stylesheet follows the system without this script, so the button stays hidden until it runs.
 *
 * ## Evals
 * - theme_follows_the_system_and_the_button: dark system, or a click → a dark page
 *   (test: tests/render/html/test_page.py::test_theme_follows_the_system_and_the_button)
 */

{
  const button = document.getElementById("theme");
  const system = matchMedia("(prefers-color-scheme: dark)");
  const isDark = () => (document.documentElement.dataset.theme ?? (system.matches ? "dark" : "light")) === "dark";
  const showTheme = () => (button.textContent = isDark() ? "Light theme" : "Dark theme");
  button.addEventListener("click", () => {
    document.documentElement.dataset.theme = isDark() ? "light" : "dark";
    showTheme();
  });
  system.addEventListener("change", showTheme);
  showTheme();
  button.hidden = false;
}
