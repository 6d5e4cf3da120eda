// What the page needs of the browser and is simpler to say here than in Rust.

// Applies the stored choice of light or dark before the first paint.
try {
  const theme = localStorage.getItem("faultline-theme");
  if (theme) document.documentElement.dataset.theme = theme;
} catch {
  // Storage is blocked, as in a sandboxed frame: the system's theme applies.
}

const PNG_SCALE = 2;

/**
 * @param {string} svg
 * @returns {Promise<Blob>}
 */
async function rasterise(svg) {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await image.decode();
  const canvas = new OffscreenCanvas(image.width * PNG_SCALE, image.height * PNG_SCALE);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

/**
 * Downloads a text. If the name ends in .png, the text is an SVG to be drawn.
 * @param {[name: string, text: string]} file
 */
async function saveFile([name, text]) {
  const blob = name.endsWith(".png") ? await rasterise(text) : new Blob([text], { type: "application/octet-stream" });
  const anchor = Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: name });
  anchor.click();
  setTimeout(() => URL.revokeObjectURL(anchor.href), 60_000);
}

Object.assign(window, { saveFile });
