// Starts a wasm module, in a page, a worker or Node.

export const isInNode = import.meta.url.startsWith("file:");

/**
 * The name is in a variable, so that bundlers for the browser leave it alone.
 * @param {string} name
 */
export const importFromNode = (name) => import(/* @vite-ignore */ /* webpackIgnore: true */ name);

/**
 * Vite 7's dev server runs copies of our scripts from its cache, and leaves the other files in the package.
 * @param {URL} location
 */
export const inPackage = (location) =>
  new URL(location.href.replace(/\/node_modules\/\.vite\/(deps\/)?/, "/node_modules/faultline/"));

/**
 * Browsers say no more than “Failed to fetch”, which tells a user neither what failed nor what to do.
 * @param {URL} location
 */
const notLoaded = (location) =>
  `a part of Faultline (${location.pathname.split("/").at(-1)}) could not be loaded; check your connection, and try again`;

/**
 * @param {(options: {module_or_path: URL | BufferSource}) => Promise<unknown>} init
 * @param {URL} location
 */
export async function start(init, location) {
  if (location.protocol === "file:") {
    await init({ module_or_path: await (await importFromNode("node:fs/promises")).readFile(location) });
  } else {
    await init({ module_or_path: inPackage(location) }).catch((cause) => {
      const isBundled = !new URL(import.meta.url).pathname.endsWith("/start.js");
      const advice = `Have your bundler serve that file; in Vite, set optimizeDeps: { exclude: ["faultline"] }.`;
      throw new Error(isBundled ? `Faultline could not load ${location}. ${advice}` : notLoaded(location), { cause });
    });
  }
}
