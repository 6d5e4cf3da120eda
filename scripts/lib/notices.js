// Prints the notices of the crates that the wasm modules are built from.
import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync, statSync } from "node:fs";
import { dirname, join } from "node:path";

const QUERY = "metadata --locked --format-version 1 --features browser --filter-platform wasm32-unknown-unknown";
const { packages, resolve, workspace_members } = JSON.parse(
  execFileSync("cargo", QUERY.split(" "), { maxBuffer: Infinity }),
);
const byId = (list, id) => list.find((item) => item.id === id);

/** Macros, build scripts and tests run on the builder's machine, so their crates are left out. */
function linkedCrates() {
  const linked = new Set([resolve.root]);
  for (const id of linked) {
    for (const { pkg, dep_kinds } of byId(resolve.nodes, id).deps) {
      const isMacro = byId(packages, pkg).targets.some(({ kind }) => kind.includes("proc-macro"));
      if (!isMacro && dep_kinds.some(({ kind }) => kind === null)) linked.add(pkg);
    }
  }
  return packages.filter(({ id }) => !workspace_members.includes(id) && linked.has(id));
}

/** Some crates keep their licences in a folder. */
function textsAt(path) {
  if (!statSync(path).isDirectory()) return [readFileSync(path, "utf8")];
  return readdirSync(path).flatMap((name) => textsAt(join(path, name)));
}

/** A crate with no licence file may have its notice at the top of its source, as qrcodegen does. */
function noticesOf({ manifest_path, targets }) {
  const folder = dirname(manifest_path);
  const files = readdirSync(folder).filter((name) => /^(licen[cs]e|copying|notice)/i.test(name));
  if (files.length) return files.flatMap((name) => textsAt(join(folder, name)));
  return readFileSync(targets[0].src_path, "utf8").match(/^\/\*[^]*?Copyright[^]*?\*\//) ?? [];
}

console.log("Faultline's wasm modules are built from Rust's standard library (MIT OR Apache-2.0) and these crates.\n");
const notices = new Map();
for (const crate of linkedCrates()) {
  console.log(`${crate.name} ${crate.version}, ${crate.license}, ${crate.repository}`);
  for (const text of noticesOf(crate)) {
    // Many differ only in their spacing.
    const words = text.replace(/\s+/g, "");
    if (!notices.has(words)) notices.set(words, { text, names: new Set() });
    notices.get(words).names.add(crate.name);
  }
}
for (const { text, names } of notices.values()) console.log(`\n======== ${[...names].join(", ")}\n\n${text.trimEnd()}`);
