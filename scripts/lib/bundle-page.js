// A hook of Trunk's: minifies the page's scripts, and joins its style sheets into one. index.html names the results.
import { build } from "esbuild";

const shared = { outdir: "target/page", minify: true };
await build({ ...shared, entryPoints: ["web/page/*.js"], target: "es2022" });
await build({ ...shared, entryPoints: ["styles/index.css"], bundle: true, external: ["fonts/*"] });
