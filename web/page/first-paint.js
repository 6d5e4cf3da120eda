// What has to be known before the first paint, which is why this script is not deferred: the theme, whether the
// address leads past the home page, and whether the user is in the middle of a click.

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

/** Milliseconds after a pointer is lifted by which its click has come. On a touch screen that is not at once. */
const CLICK_DELAY = 100;
let clickEndsAt = 0;
addEventListener("pointerdown", ({ button }) => (clickEndsAt = button === 0 ? Infinity : 0), true);
for (const kind of ["pointerup", "pointercancel", "blur"]) {
  addEventListener(kind, () => (clickEndsAt = Math.min(clickEndsAt, performance.now() + CLICK_DELAY)));
}

/** @param {() => void} work It is done at once, or as soon as a click that has begun is over. */
function betweenClicks(work) {
  if (performance.now() >= clickEndsAt) work();
  else setTimeout(betweenClicks, 20, work);
}

Object.assign(window, { toggleTheme, betweenClicks });
