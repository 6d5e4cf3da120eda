// Minifies the JavaScript modules that are named on the command line, in place. crates/site runs this on those that it makes.
import { readFileSync, writeFileSync } from "node:fs";
import { transformSync } from "esbuild";

for (const file of process.argv.slice(2)) {
  writeFileSync(
    file,
    transformSync(readFileSync(file, "utf8"), { minify: true, format: "esm", target: "es2022" }).code,
  );
}
