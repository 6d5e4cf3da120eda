// Starts a wasm module, in a page, a worker or Node.

/**
 * @param {(options: {module_or_path: URL | BufferSource}) => Promise<unknown>} init
 * @param {URL} location
 */
export async function start(init, location) {
  // Vite 7's dev server runs a copy of this script from its cache, and leaves the wasm module in the package.
  location.pathname = location.pathname.replace("/node_modules/.vite/deps/", "/node_modules/faultline/");
  if (location.protocol === "file:") {
    // In a variable, so that bundlers for the browser leave it alone.
    const files = "node:fs/promises";
    await init({ module_or_path: await (await import(/* @vite-ignore */ /* webpackIgnore: true */ files)).readFile(location) });
  } else {
    await init({ module_or_path: location }).catch((cause) => {
      const isBundled = !new URL(import.meta.url).pathname.endsWith("/start.js");
      const advice = `Have your bundler serve that file; in Vite, set optimizeDeps: { exclude: ["faultline"] }.`;
      throw isBundled ? new Error(`Faultline could not load ${location}. ${advice}`, { cause }) : cause;
    });
  }
}
