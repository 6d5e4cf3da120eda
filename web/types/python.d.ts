// What the build's bundler gives web/python/pyodide.js.
declare module "faultline:runner" {
  /** The text of each file of web/python/runner/, by its path. */
  const files: Record<string, string>;
  export default files;
}

declare module "pyodide/pyodide.asm.mjs" {
  const createPyodideModule: import("pyodide").PyodideConfig["createPyodideModule"];
  export default createPyodideModule;
}
