// Applies the stored choice of light or dark before the first paint.
try {
  const theme = localStorage.getItem("faultline-theme");
  if (theme) document.documentElement.dataset.theme = theme;
} catch {
  // Storage is blocked, as in a sandboxed frame: the system's theme applies.
}
