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

/** Keeps the site for use offline, and moves to a new release only as a whole. */
async function workOffline() {
  const workers = navigator.serviceWorker;
  let hasRelease = workers.controller !== null;
  // The address holds the scene, so reloading loses nothing.
  workers.addEventListener("controllerchange", () => (hasRelease ? location.reload() : (hasRelease = true)));
  const registration = await workers.register("offline.js");
  registration.waiting?.postMessage("take over");
  const watch = () =>
    registration.installing?.addEventListener("statechange", () => {
      const offer = document.getElementById("release");
      if (!offer || !registration.waiting || !workers.controller) return;
      offer.hidden = false;
      offer.onclick = () => registration.waiting?.postMessage("take over");
    });
  watch();
  registration.addEventListener("updatefound", watch);
}

// An embed leaves this to the full page. Where service workers are blocked, the site just needs its network.
if (window === top) addEventListener("load", () => workOffline().catch(() => {}));
