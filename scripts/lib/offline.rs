//! Trunk's post-build hook: writes the service worker, with this build's files and a name for it.
//! It is Rust because a system that builds the site need have no shell and no Node.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let setting = |name| env::var_os(name).expect("Trunk sets this for its hooks");
    let site = PathBuf::from(setting("TRUNK_STAGING_DIR"));
    // While developing, nothing is to be served from a cache.
    if setting("TRUNK_PROFILE") != "release" {
        return fs::write(site.join("offline.js"), "skipWaiting();\n");
    }

    let template = fs::read_to_string(PathBuf::from(setting("TRUNK_SOURCE_DIR")).join("web/offline/offline.js"))?;
    let mut files = files_in(&site, ".")?;
    files.sort();
    let mut release = DefaultHasher::new();
    template.hash(&mut release);
    for file in &files {
        fs::read(site.join(file))?.hash(&mut release);
    }
    let script = template.replace("__RELEASE__", &format!("{:016x}", release.finish()));
    fs::write(site.join("offline.js"), script.replace("__FILES__", &files.join(" ")))
}

/// The relative addresses of the files that a browser may ask for.
fn files_in(folder: &Path, address: &str) -> io::Result<Vec<String>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let address = format!("{address}/{}", entry.file_name().to_string_lossy());
        if entry.file_type()?.is_dir() {
            files.extend(files_in(&entry.path(), &address)?);
        } else if ![".d.ts", ".md", "/package.json", "/offline.js"].iter().any(|end| address.ends_with(end)) {
            files.push(address);
        }
    }
    Ok(files)
}
