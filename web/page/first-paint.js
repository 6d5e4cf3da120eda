// What has to be known before the first paint, which is why this script is not deferred: the theme, and whether the
// address leads past the home page.

const THEME_KEY = "faultline-theme";

// Where storage is blocked, as in a sandboxed frame, a choice of theme lasts until the page is left.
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

const noteAddress = () => document.documentElement.toggleAttribute("data-linked", /[^#/]/.test(location.hash));
noteAddress();
addEventListener("hashchange", noteAddress);

Object.assign(window, { toggleTheme });
