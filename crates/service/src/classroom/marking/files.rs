//! Reads the files that a lecturer wants marked, and keeps of each only what marking needs.

use super::mail::{Pasted, find_links};
use super::roster::is_a_roster;
use crate::api::files::UNPACKER;
use crate::classroom::sheet::links::for_a_class;
use crate::classroom::sheet::sheet_file;
use faultline_base::words::clipped;
use faultline_base::{ErrorCode, Result, limits};
use faultline_core::host::Runner;
use faultline_core::text::json;
use faultline_scene::link;
use faultline_scene::saved::read_scene;
use faultline_unpack::Request;
use faultline_unpack::exact::ExactText;
use faultline_unpack::hand_ins::Entry;
use serde::{Deserialize, Serialize};

const LONGEST_NAME: usize = 300;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FileInfo {
    pub name: String,
    /// The size of the file in bytes.
    pub size: usize,
}

/// One file of the class's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HandInFile {
    pub name: String,
    /// The page, the mail or the archive that one person has put this file in.
    pub package: Option<String>,
    /// The address of a mail's sender.
    pub sender: Option<String>,
    pub content: Content,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Content {
    /// Each link follows the number of its line. There is at least one.
    Links(Vec<(usize, String)>),
    Python(String),
    Rust(String),
    /// This says why the file is of no use.
    Nothing(String),
}

/// What the files hold.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Collected {
    pub files: Vec<HandInFile>,
    /// The name and the link of each sheet that was given as a file of its own. Any of these may be a student's copy.
    pub sheets: Vec<(String, String)>,
    /// The name and the text of a gradebook's table, if one was among the files.
    pub roster: Option<(String, ExactText)>,
}

/// `bytes` holds all the `files`, one after another. This fails if an archive cannot be opened, or is past a limit.
pub async fn collect(mut bytes: &[u8], files: &[FileInfo], runner: &Runner) -> Result<Collected> {
    let mut collected = Collected::default();
    for FileInfo { name, size } in files {
        let file = bytes.split_off(..*size).unwrap_or_default();
        let entries = runner.call::<Vec<Entry>>(UNPACKER, &Request::HandIns(name.clone()).with(file)).await;
        let entries = match entries {
            // Among the files of several students, one that is damaged must not hold up the others.
            Err(error) if files.len() > 1 && error.code() == ErrorCode::Unreadable && !error.is_of_the_host() => {
                vec![Entry { name: name.clone(), package: None, sender: None, text: Err(error) }]
            }
            entries => {
                entries.map_err(|error| if name.is_empty() { error } else { error.within(&clipped(name, 80)) })?
            }
        };
        match &entries[..] {
            [Entry { name: own, text: Ok(text), .. }] if own == name && is_a_roster(text) => {
                collected.roster =
                    Some((clipped(name, 80), runner.call(UNPACKER, &Request::DecodeExactly.with(file)).await?));
            }
            [Entry { name: own, text: Ok(text), .. }] if own == name && link_of_a_sheet(text).is_some() => {
                let link = link_of_a_sheet(text).filter(|link| collected.sheets.iter().all(|(_, known)| known != link));
                collected.sheets.extend(link.map(|link| (clipped(name, 80), link)));
            }
            _ => collected.files.extend(entries.into_iter().map(hand_in_file)),
        }
    }
    Ok(collected)
}

fn link_of_a_sheet(text: &str) -> Option<String> {
    let sheet = sheet_file::recognises(text).then(|| sheet_file::read(text).ok())??;
    Some(link::write(&for_a_class(&sheet_file::write(&sheet))))
}

fn hand_in_file(Entry { name, package, sender, text }: Entry) -> HandInFile {
    let content =
        text.and_then(|text| content_of(&name, text)).unwrap_or_else(|error| Content::Nothing(error.to_string()));
    HandInFile { name: clipped(&name, LONGEST_NAME), package, sender, content }
}

fn content_of(name: &str, text: String) -> Result<Content> {
    let nothing = |cause: &str| Ok(Content::Nothing(cause.into()));
    let ending = name.rsplit_once('.').map(|(_, ending)| ending.to_lowercase()).unwrap_or_default();
    if text.trim().is_empty() {
        return nothing("it is empty");
    } else if ending == "py" || ending == "rs" {
        limits::at_most(text.len(), limits::PYTHON_BYTES, "bytes of code")?;
        return Ok(if ending == "py" { Content::Python(text) } else { Content::Rust(text) });
    } else if sheet_file::recognises(&text) {
        return nothing("this is the sheet itself, and not a hand-in");
    } else if let Ok(saved) = json::parse(&text).and_then(|json| read_scene(&json)) {
        // The student has handed in the file that Share saves.
        return Ok(Content::Links(vec![(1, link::write(&saved))]));
    }
    let link = |(line, found)| if let Pasted::Link(link) = found { Some((line, link)) } else { None };
    let links: Vec<(usize, String)> = find_links(&text)?.into_iter().filter_map(link).collect();
    if links.is_empty() { nothing("it holds no link") } else { Ok(Content::Links(links)) }
}
