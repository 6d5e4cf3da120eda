//! The texts in what a class hands in: a zip archive from a course system, pages of HTML, saved mail, and plain files.

mod archive;
mod mail;

use crate::{Unpacked, ZIP, unpack};
use faultline_base::{Error, Result};
use serde::{Deserialize, Serialize};

/// One file, or one part of a mail.
#[derive(Serialize, Deserialize)]
pub struct Entry {
    /// The path within the archive. A file in an inner archive, or attached to a mail, has that in front.
    pub name: String,
    /// The path of the page, the mail or the inner archive that this belongs to. One person has made all that it holds.
    pub package: Option<String>,
    /// The address of a mail's sender.
    pub sender: Option<String>,
    /// An error says why the file cannot be read, which concerns no other.
    pub text: Result<String>,
}

/// Fails only if the file is an archive that cannot be opened at all, or is past a limit.
pub fn entries(name: &str, bytes: &[u8]) -> Result<Vec<Entry>> {
    let mut found = Found::default();
    if is_an_archive(name, bytes) {
        archive::add_all(&mut found, bytes, None)?;
    } else {
        found.add_file(name, bytes, None)?;
    }
    Ok(found.entries)
}

fn has_ending(name: &str, endings: &[&str]) -> bool {
    name.rsplit_once('.').is_some_and(|(_, ending)| endings.iter().any(|known| ending.eq_ignore_ascii_case(known)))
}

/// A document of an office program is a zip archive too.
fn is_an_archive(name: &str, bytes: &[u8]) -> bool {
    let is_a_document = has_ending(name, &["xlsx", "ods", "docx", "odt", "pptx", "pages"]);
    (bytes.starts_with(ZIP) || bytes.starts_with(archive::END)) && !is_a_document
}

#[derive(Default)]
struct Found {
    entries: Vec<Entry>,
    /// How many bytes have been unpacked so far.
    unpacked: usize,
    /// How many archives and mails lie around the file in hand.
    depth: usize,
}

impl Found {
    fn add(&mut self, name: &str, package: Option<&str>, text: Result<String>) -> Result<()> {
        self.entries.push(Entry { name: name.into(), package: package.map(String::from), sender: None, text });
        archive::check_count(self.entries.len())
    }

    fn add_file(&mut self, name: &str, bytes: &[u8], package: Option<&str>) -> Result<()> {
        const DEEPEST: usize = 3;
        let is_a_package = is_an_archive(name, bytes) || mail::recognises(name, bytes);
        if is_a_package && self.depth == DEEPEST {
            return self.add(name, package, Err(Error::unreadable("it lies within too many archives")));
        } else if is_a_package {
            self.depth += 1;
            let added = match is_an_archive(name, bytes) {
                true => archive::add_all(self, bytes, Some((name, package.unwrap_or(name)))),
                false => mail::add_all(self, name, bytes, package),
            };
            self.depth -= 1;
            return added;
        }
        match text_of(name, bytes) {
            Ok(html) if mail::is_html(name, &html) => {
                self.add(name, package.or(Some(name)), Ok(mail::text_of_html(&html)))
            }
            text => self.add(name, package, text),
        }
    }
}

fn text_of(name: &str, bytes: &[u8]) -> Result<String> {
    if has_ending(name, &["docx", "doc", "odt", "pages", "msg"]) {
        return Err(Error::unreadable("this kind of document is not read: open it, and paste its link"));
    }
    Ok(match unpack(bytes)? {
        Unpacked::Text(decoded) => decoded.text,
        Unpacked::Sheets(sheets) => sheets.into_iter().map(|sheet| sheet.csv).collect(),
    })
}
