//! Unpacks a zip archive within bounds. A file that is damaged spoils no other.

use super::{Found, has_ending};
use faultline_base::{Error, Result, limits};
use std::io::{Cursor, Read};
use zip::ZipArchive;

/// The record that ends an archive starts with these bytes. An empty archive has nothing else.
pub const END: &[u8] = b"PK\x05\x06";
const LISTED_FILE: &[u8] = b"PK\x01\x02";

const MOST_FILES: usize = 10_000;
const LARGEST_FILE: usize = 4 << 20;
/// The most that the files may say that they hold. Pictures and the like count here, though they are never unpacked.
const MOST_STATED: u128 = 256 << 20;
const NEVER_TEXT: [&str; 9] = ["pdf", "png", "jpg", "jpeg", "gif", "heic", "mp4", "mov", "pptx"];
/// What an operating system or a tool has left in an archive. No student has handed it in.
const LITTER: [&str; 7] = ["__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini", "__pycache__", ".git", ".idea"];

pub fn check_count(files: usize) -> Result<()> {
    limits::at_most(files, MOST_FILES, "files in an archive")
}

/// `inside` is set for an archive within another, or in a mail. It has its path, and that of the package that it belongs to.
pub fn add_all(found: &mut Found, bytes: &[u8], inside: Option<(&str, &str)>) -> Result<()> {
    let mut archive = match (open(bytes), inside) {
        (Err(error), Some((path, package))) => return found.add(path, Some(package), Err(error)),
        (archive, _) => archive?,
    };
    let before = found.entries.len();
    for index in 0..archive.len() {
        let name = name_at(&mut archive, index);
        if name.ends_with('/') || name.split('/').any(|part| LITTER.contains(&part) || part.starts_with("._")) {
            continue;
        }
        let path = inside.map_or(name.clone(), |(path, _)| format!("{path}/{name}"));
        let package = inside.map(|(_, package)| package);
        match read(&mut archive, index, &name, &mut found.unpacked) {
            // Someone has packed the course system's archive once more.
            Ok(file)
                if inside.is_none() && archive.len() == 1 && found.depth == 0 && super::is_an_archive(&name, &file) =>
            {
                found.depth += 1;
                add_all(found, &file, None)?;
            }
            Ok(file) => found.add_file(&path, &file, package)?,
            Err(error) => found.add(&path, package, Err(error))?,
        }
        if found.unpacked > limits::TEXT_BYTES {
            return Err(Error::too_large("the archive unpacks to more than the limit of 64 MB"));
        }
    }
    if let Some((path, package)) = inside.filter(|_| found.entries.len() == before) {
        found.add(path, Some(package), Err(Error::unreadable("this archive is empty")))?;
    }
    for _ in archive.len()..stated_count(bytes) {
        found.add(
            "A file with the same name as another",
            None,
            Err(Error::unreadable("only one of the two can be read")),
        )?;
    }
    Ok(())
}

fn open(bytes: &[u8]) -> Result<ZipArchive<Cursor<&[u8]>>> {
    if bytes.len() > limits::TEXT_BYTES {
        return Err(Error::too_large("the archive is past the limit of 64 MB"));
    }
    // The files are counted first, since reading a list of a million of them would take long.
    check_count(bytes.windows(LISTED_FILE.len()).filter(|start| *start == LISTED_FILE).take(MOST_FILES + 1).count())?;
    let archive = ZipArchive::new(Cursor::new(bytes));
    let archive =
        archive.map_err(|_| Error::unreadable("this zip archive is damaged or cut off; download it again"))?;
    if archive.decompressed_size().is_some_and(|size| size > MOST_STATED) {
        return Err(Error::too_large("the archive unpacks to more than the limit of 256 MB"));
    }
    Ok(archive)
}

/// Gives the number of files that the archive says that it has. Of two with one name, the reader keeps only one.
fn stated_count(bytes: &[u8]) -> usize {
    let end = bytes.windows(END.len()).rposition(|start| start == END);
    match end.and_then(|end| bytes.get(end + 10..end + 12)) {
        Some(&[low, high]) if [low, high] != [0xff, 0xff] => {
            usize::from(u16::from_le_bytes([low, high])).min(MOST_FILES)
        }
        _ => 0,
    }
}

fn name_at(archive: &mut ZipArchive<Cursor<&[u8]>>, index: usize) -> String {
    let listed = archive.name_for_index(index).and_then(|name| name.ok()).map(String::from).unwrap_or_default();
    // Some programs write a name in UTF-8 without saying so.
    let raw = archive.by_index_raw(index).ok().and_then(|file| String::from_utf8(file.name_raw().into()).ok());
    raw.unwrap_or(listed).replace('\\', "/")
}

/// The size that an archive states may be false, so what is unpacked is counted.
fn read(archive: &mut ZipArchive<Cursor<&[u8]>>, index: usize, name: &str, unpacked: &mut usize) -> Result<Vec<u8>> {
    if has_ending(name, &NEVER_TEXT) {
        return Err(Error::unreadable("this is a PDF, a picture or the like, and no link can be read from it"));
    }
    let too_large = || Error::too_large("this file is past the limit of 4 MB");
    let damaged = || Error::unreadable("this file is damaged in the archive, or has a password");
    let file = archive.by_index(index).map_err(|_| damaged())?;
    if file.size() > LARGEST_FILE as u64 {
        return Err(too_large());
    }
    let mut bytes = Vec::new();
    let read = file.take(LARGEST_FILE as u64 + 1).read_to_end(&mut bytes);
    *unpacked += bytes.len();
    read.map_err(|_| damaged())?;
    if bytes.len() > LARGEST_FILE { Err(too_large()) } else { Ok(bytes) }
}
