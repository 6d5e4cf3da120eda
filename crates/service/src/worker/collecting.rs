//! Reading the files that a class has handed in.

use super::messages::{Collected, FileInfo};
use crate::api::files::unpack;
use crate::classroom::sheet::links::for_a_class;
use crate::classroom::sheet::sheet_file;
use faultline_base::words::clipped;
use faultline_base::{Error, Result, limits};
use faultline_core::host::{Runner, unless_the_host_failed};
use faultline_core::text::json;
use faultline_scene::link;
use faultline_scene::saved::read_scene;
use faultline_unpack::Unpacked;

/// `bytes` holds all the `files`, one after another; a pasted text is no file. One bad file does not stop the rest.
pub async fn collect(mut bytes: &[u8], files: &[FileInfo], runner: &Runner) -> Result<Collected> {
    let mut collected = Collected::default();
    let pasted = [FileInfo { name: "The text".into(), size: bytes.len() }];
    for FileInfo { name, size } in if files.is_empty() { &pasted } else { files } {
        let file = unless_the_host_failed(unpack(bytes.split_off(..*size).unwrap_or_default(), runner).await)?;
        if let Err(cause) = file.and_then(|file| take(&mut collected, name, file)) {
            collected.unread.push(format!("{} was left out: {cause}.", clipped(name, 80)));
        }
        limits::text_size(collected.hand_ins.len())?;
    }
    Ok(collected)
}

fn take(collected: &mut Collected, name: &str, file: Unpacked) -> Result<()> {
    let text = match file {
        Unpacked::Text(decoded) => decoded.text,
        Unpacked::Sheets(sheets) => sheets.into_iter().map(|sheet| sheet.csv).collect(),
    };
    if sheet_file::recognises(&text) {
        let link = link::write(&for_a_class(&sheet_file::write(&sheet_file::read(&text)?)));
        if collected.sheets.iter().all(|(_, known)| *known != link) {
            collected.sheets.push((clipped(name, 80), link));
        }
    } else if let Ok(saved) = json::parse(&text).and_then(|json| read_scene(&json)) {
        // The student has handed in the file that Share saves.
        collected.hand_ins += &(link::write(&saved) + "\n");
    } else if text.contains("#/") || text.contains("%23") {
        collected.hand_ins.extend([text.trim(), "\n"]);
    } else {
        return Err(Error::unreadable("it holds no link"));
    }
    Ok(())
}
