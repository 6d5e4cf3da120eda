//! Runs wasm-bindgen and wasm-opt, which Trunk has just used itself.

use crate::Result;
use directories::ProjectDirs;
use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

/// Finds a tool as Trunk does: on the PATH, or else among those that Trunk has downloaded.
pub fn command(tool: &str) -> Command {
    let file = format!("{tool}{}", env::consts::EXE_SUFFIX);
    let mut folders: Vec<PathBuf> = env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect();
    if let Some(trunk) = ProjectDirs::from("dev", "trunkrs", "trunk")
        && let Ok(entries) = fs::read_dir(trunk.cache_dir())
    {
        let mut downloaded: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).collect();
        // Each folder's name ends in a version, so this puts the newest first.
        downloaded.sort_by(|one, other| other.cmp(one));
        folders.extend(downloaded.into_iter().flat_map(|folder| [folder.join("bin"), folder]));
    }
    let found = folders.into_iter().map(|folder| folder.join(&file)).find(|path| path.is_file());
    Command::new(found.unwrap_or(file.into()))
}

pub fn run(command: &mut Command) -> Result {
    let status = command.status().map_err(|error| format!("{command:?} could not be started: {error}"))?;
    if status.success() { Ok(()) } else { Err(format!("{command:?} failed").into()) }
}
