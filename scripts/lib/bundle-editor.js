// A hook of Trunk's: writes the code editor, with the licences of what it is made of, into the site.
import { build } from "esbuild";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const site = process.env.TRUNK_STAGING_DIR;
const { metafile } = await build({
  entryPoints: ["web/editor/editor.js", "web/editor/python-mode.js"],
  outdir: site,
  banner: { js: "// CodeMirror 6. The licences are in editor-licenses.txt." },
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  metafile: true,
});
const packages = new Set(
  Object.keys(metafile.inputs).flatMap((file) => file.match(/^node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []),
);
const notice = (folder) =>
  `======== ${folder.replace("node_modules/", "")}\n\n${readFileSync(join(folder, "LICENSE"), "utf8")}`;
writeFileSync(join(site, "editor-licenses.txt"), [...packages].sort().map(notice).join("\n"));
