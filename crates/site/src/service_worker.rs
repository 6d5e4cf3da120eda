//! Writes the service worker, with this build's files and a name for it.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::{fs, io};

const TEMPLATE: &str = include_str!("../../../web/offline/offline.js");

pub fn write(site: &Path, is_release: bool) -> io::Result<()> {
    // While developing, nothing is to be served from a cache.
    if !is_release {
        return fs::write(site.join("offline.js"), "skipWaiting();\n");
    }

    let mut files = files_in(site, ".")?;
    files.sort();
    let mut release = DefaultHasher::new();
    TEMPLATE.hash(&mut release);
    for file in &files {
        fs::read(site.join(file))?.hash(&mut release);
    }
    let script = TEMPLATE.replace("__RELEASE__", &format!("{:016x}", release.finish()));
    let (python, files): (Vec<_>, Vec<_>) = files.into_iter().partition(|file| file.starts_with("./api/pyodide/"));
    fs::write(
        site.join("offline.js"),
        script.replace("__FILES__", &files.join(" ")).replace("__PYTHON__", &python.join(" ")),
    )
}

/// Lists the relative addresses of the files that a browser may ask for.
fn files_in(folder: &Path, address: &str) -> io::Result<Vec<String>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let address = format!("{address}/{}", entry.file_name().to_string_lossy());
        if entry.file_type()?.is_dir() {
            files.extend(files_in(&entry.path(), &address)?);
        } else if ![".d.ts", ".md", "/LICENSE", "/package.json", "/offline.js"].iter().any(|end| address.ends_with(end))
        {
            files.push(address);
        }
    }
    Ok(files)
}
