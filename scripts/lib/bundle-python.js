// A hook of Trunk's: writes the Python interpreter into the site.
import { build } from "esbuild";
import { copyFileSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const folder = join(process.env.TRUNK_STAGING_DIR, "api", "pyodide");
const { version } = JSON.parse(readFileSync("node_modules/pyodide/package.json", "utf8"));
const RUNNER = "web/python/runner";

/** Makes a module that holds the text of each Python file of the runner, by its path. */
const runner = {
  name: "runner",
  setup(bundle) {
    const paths = readdirSync(RUNNER, { recursive: true }).filter((path) => path.endsWith(".py"));
    const files = paths.sort().map((path) => [path.replaceAll("\\", "/"), readFileSync(join(RUNNER, path), "utf8")]);
    bundle.onResolve({ filter: /^faultline:runner$/ }, ({ path }) => ({ path, namespace: "runner" }));
    bundle.onLoad({ filter: /./, namespace: "runner" }, () => ({
      contents: JSON.stringify(Object.fromEntries(files)),
      loader: "json",
    }));
  },
};

await build({
  entryPoints: ["web/python/main.js"],
  // It is read as text and then run. Under a script's name, a bundler's dev server would make a module of it.
  outfile: join(folder, "worker.txt"),
  banner: { js: `// Includes Pyodide ${version}. See NOTICE.txt.` },
  bundle: true,
  minify: true,
  format: "iife",
  target: "es2022",
  plugins: [runner],
  external: ["node:*", "ws"],
  // The same text runs in Node as a script, which has no such address. Pyodide needs one, but loads nothing from it.
  define: { "import.meta.url": JSON.stringify("file:///pyodide/worker.js") },
  // Every import() then throws. In Node, even a refused one would give the realm an error object of Node's own.
  supported: { "dynamic-import": false },
  // Without a name, each line of a stack trace would hold the worker's whole data: address.
  footer: { js: "//# sourceURL=faultline-python.js" },
});
for (const file of ["pyodide.asm.wasm", "python_stdlib.zip"])
  copyFileSync(join("node_modules/pyodide", file), join(folder, file));
writeFileSync(
  join(folder, "NOTICE.txt"),
  `This folder holds Pyodide ${version}, whose scripts are bundled into worker.txt and otherwise unchanged.
Pyodide is under the Mozilla Public License 2.0: https://mozilla.org/MPL/2.0/
Its source is at https://github.com/pyodide/pyodide/tree/${version}
It includes CPython, Copyright (c) 2001 Python Software Foundation, under the PSF License Agreement.
That and the licences of what CPython includes are at https://docs.python.org/3/license.html
`,
);
