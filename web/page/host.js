// Downloads, the clipboard and full screen, which are simpler to reach from here than from Rust.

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
 * @param {string} name
 * @param {string} text
 */
async function saveFile(name, text) {
  const blob = name.endsWith(".png") ? await rasterise(text) : new Blob([text], { type: "application/octet-stream" });
  const anchor = Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: name });
  anchor.click();
  setTimeout(() => URL.revokeObjectURL(anchor.href), 60_000);
}

/** @param {boolean} isOn */
async function setFullScreen(isOn) {
  if (isOn === Boolean(document.fullscreenElement)) return;
  try {
    await (isOn ? document.documentElement.requestFullscreen() : document.exitFullscreen());
  } catch {
    // Where full screen is missing or refused, the window is filled instead.
  }
}

Object.assign(window, { saveFile, setFullScreen });

// A button with data-copies copies the field before it. The text is selected too, for where the clipboard is blocked.
document.addEventListener("click", async ({ target }) => {
  if (!(target instanceof HTMLElement) || target.dataset.copies === undefined) return;
  const [field, note] = [target.previousElementSibling, target.nextElementSibling];
  if (!(field instanceof HTMLInputElement) || !note) return;
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    note.textContent = "Copied.";
  } catch {
    note.textContent = "Selected: copy it with your keyboard.";
  }
});
