import { readFileSync } from "node:fs";

/** The values of a file of JSON lines, by its path within tests/. */
export const rows = (path) =>
  readFileSync(new URL(path, import.meta.url), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
