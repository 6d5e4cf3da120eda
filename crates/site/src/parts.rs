//! Cuts the page's wasm module into the part that every visit needs and those that are fetched on demand.
//!
//! The cut has to come before wasm-bindgen, and Trunk has no hook there. So this starts again from what Cargo built,
//! and replaces the two files that Trunk made of it by a folder of the same name.

use crate::{Result, tools};
use faultline_base::value::to_json;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

/// The options of wasm-opt. Sorting functions by name puts those that are alike together, where they compress better.
/// Inlining only the smallest functions helps for the same reason. Laying the branches out anew saves another 1%.
const OPTIMISATIONS: &str = "-Oz --flatten --rereloop -Oz -Oz --one-caller-inline-max-function-size=20 --reorder-functions-by-name --enable-bulk-memory \
    --enable-nontrapping-float-to-int --enable-sign-ext --enable-reference-types --enable-multivalue --enable-mutable-globals";
/// The script that fetches the parts and links them to the main module.
const LOADER: &str = "parts.js";

pub struct Parts {
    /// The folder's name has the hash that Trunk gave the module, so parts of two builds are never mixed.
    pub folder: String,
    /// For each function that is marked `wasm_split`, the files that it needs, without their ending.
    files: BTreeMap<String, Vec<String>>,
}

pub fn cut_the_page(site: &Path, is_release: bool) -> Result<Parts> {
    let name = name_given_by_trunk(site)?;
    fs::remove_file(site.join(format!("{name}.js")))?;
    fs::remove_file(site.join(format!("{name}_bg.wasm")))?;
    let (folder, main) = (site.join(&name), site.join(&name).join("page.wasm"));

    let whole = fs::read(built_by_cargo(is_release)?)?;
    let loader = format!("./{LOADER}");
    let mut options = wasm_split_cli_support::Options::new(&whole);
    options.output_dir = &folder;
    options.main_out_path = &main;
    options.main_module = "./page.js";
    options.link_name = &loader;
    let cut = wasm_split_cli_support::transform(options)?;

    let bindgen = ["--target=web", "--no-typescript", "--keep-lld-exports", "--out-dir"];
    tools::run(tools::command("wasm-bindgen").args(bindgen).arg(&folder).arg(&main))?;
    fs::remove_file(main)?;
    if is_release {
        let scripts = [LOADER, "page.js"].map(|script| folder.join(script));
        tools::run(Command::new("node").arg("scripts/lib/minify.js").args(scripts))?;
        for module in cut.split_modules.iter().chain([&folder.join("page_bg.wasm")]) {
            tools::run(
                tools::command("wasm-opt").args(OPTIMISATIONS.split_whitespace()).arg(module).arg("-o").arg(module),
            )?;
        }
    }
    Ok(Parts { folder: name, files: cut.prefetch_map.into_iter().collect() })
}

impl Parts {
    /// Points the page at the new files. It also lists each lab's files, which `web/page/boot.js` starts to fetch at once.
    pub fn named_in(&self, page: &str) -> String {
        let (name, files) = (&self.folder, to_json(&self.files));
        let loader = format!(
            r#"<link id="parts" rel="modulepreload" href="./{name}/{LOADER}" crossorigin data-files='{files}' />"#
        );
        page.replace(&format!("{name}.js"), &format!("{name}/page.js"))
            .replace(&format!("{name}_bg.wasm"), &format!("{name}/page_bg.wasm"))
            .replace("</head>", &format!("{loader}</head>"))
    }
}

/// Gives the name of the page's module without its ending, such as `page-3137f16a97ce9397`.
fn name_given_by_trunk(site: &Path) -> Result<String> {
    for entry in fs::read_dir(site)? {
        if let Some(name) = entry?.file_name().to_string_lossy().strip_suffix("_bg.wasm") {
            return Ok(name.into());
        }
    }
    Err("Trunk has not built the page's module".into())
}

/// This program is `debug/site` in Cargo's target folder, wherever that is.
fn built_by_cargo(is_release: bool) -> Result<PathBuf> {
    let program = env::current_exe()?;
    let target = program.ancestors().nth(2).ok_or("this program is not in Cargo's target folder")?;
    Ok(target.join("wasm32-unknown-unknown").join(if is_release { "release" } else { "debug" }).join("page.wasm"))
}
