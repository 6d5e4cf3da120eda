// Starts the page, and says so if it cannot be started.
/* global catchUp, showFailure, workOffline */

/**
 * Trunk gives the files a hash in their names, and writes those names into the page's preload links.
 * @param {string} id
 */
const preloaded = (id) => /** @type {HTMLLinkElement} */ (document.getElementById(id)).href;

/** The app needs the lab that the address names as soon as it starts, so that is fetched beside it, and not after it. */
function preloadLab() {
  const files = JSON.parse(document.getElementById("parts")?.dataset.files ?? "{}");
  const lab = location.hash.split(/[/?]/)[1];
  for (const file of Object.hasOwn(files, lab) ? files[lab] : []) {
    const href = new URL(`${file}.wasm`, preloaded("module")).href;
    document.head.append(
      Object.assign(document.createElement("link"), { rel: "preload", as: "fetch", crossOrigin: "", href }),
    );
  }
}

async function boot() {
  preloadLab();
  // Where service workers are blocked, no release is kept.
  await catchUp().catch(() => {});
  /** @type {{default: (options: {module_or_path: string}) => Promise<unknown>}} */
  const { default: init } = await import(preloaded("bindings"));
  await init({ module_or_path: preloaded("module") });
}

if (typeof showFailure === "undefined") {
  // Without that script, the page would start on the address alone and lose the work that is kept beside it.
  for (const preview of document.querySelectorAll(".before-start > .lab")) preview.remove();
  document
    .querySelector(".loading")
    ?.replaceChildren("Faultline could not start: a part of it did not load. Check your connection, and reload.");
} else if (typeof WebAssembly === "undefined") {
  showFailure("Faultline could not start", "It needs WebAssembly, which this browser lacks or has turned off.");
} else {
  boot().then(
    // An embed leaves this to the full page. Where service workers are blocked, the site just needs its network.
    () => (window === top ? workOffline().catch(() => {}) : undefined),
    (error) =>
      showFailure(
        "Faultline could not start",
        `A part of it could not be loaded. Check your connection, and that the browser is recent. The browser says: ${error}`,
      ),
  );
}
