// Light or dark. This script is not deferred, so that a stored choice applies before the first paint.
// Where storage is blocked, as in a sandboxed frame, a choice lasts until the page is left.

const THEME_KEY = "faultline-theme";

try {
  const theme = localStorage.getItem(THEME_KEY);
  if (theme) document.documentElement.dataset.theme = theme;
} catch {
  // The system's theme applies.
}

function toggleTheme() {
  const { dataset } = document.documentElement;
  const isDark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = isDark ? "light" : "dark";
  localStorage.setItem(THEME_KEY, dataset.theme);
}

Object.assign(window, { toggleTheme });
