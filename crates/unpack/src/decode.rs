//! Turns the bytes of a file into text with `\n` line ends.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;
use faultline_base::{Error, Result, limits};
use serde::{Deserialize, Serialize};

const SPREADSHEET: &str = "save it as xlsx or CSV without a password, or copy its cells and paste them";
const UNPACK: &str = "unpack it, and open the file inside";
const MARK_OR_UNPACK: &str = "unpack it, or open it in “Mark hand-ins” if it holds a class’s work";
const AS_TEXT: &str = "copy the data as text, and paste that";

/// For each kind of file that is not text: its first bytes, what it is, and what the user can do instead.
const BINARY: [(&[u8], &str, &str); 10] = [
    (b"PK\x03\x04", "a zip archive, or a document that is no xlsx or ods workbook", MARK_OR_UNPACK),
    (b"\xd0\xcf\x11\xe0", "an Office file, such as an xls workbook", SPREADSHEET),
    (b"\x1f\x8b", "an archive within an archive", UNPACK),
    (b"\xfd7zXZ", "an xz archive", UNPACK),
    (b"\x28\xb5\x2f\xfd", "a zstd archive", UNPACK),
    (b"7z\xbc\xaf", "a 7z archive", UNPACK),
    (b"%PDF-", "a PDF", AS_TEXT),
    (b"\x89PNG", "a PNG image", AS_TEXT),
    (b"\xff\xd8\xff", "a JPEG image", AS_TEXT),
    (b"{\\rtf", "a rich text (RTF) file", "save it as plain text"),
];

const DAMAGED: &str = "Some bytes of the file are no characters, so it may be damaged or cut off.";
const NOT_UTF_8: &str = "The file is not UTF-8. If a letter came out wrong, save it as UTF-8 and open it again.";

#[derive(Serialize, Deserialize)]
pub struct Decoded {
    pub text: String,
    /// Why some letters may be wrong.
    pub warning: Option<String>,
}

/// Fails if the bytes are no text.
pub(crate) fn guess_encoding(bytes: &[u8]) -> Result<&'static Encoding> {
    let content = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    limits::text_size(content.len())?;
    if let Some((_, what, remedy)) = BINARY.iter().find(|(start, ..)| content.starts_with(start)) {
        return Err(Error::unreadable(format!("this is {what}, which Faultline does not read: {remedy}")));
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    // A byte order mark overrides the guess.
    Ok(Encoding::for_bom(bytes).map_or_else(|| detector.guess(None, Utf8Detection::Allow), |(marked, _)| marked))
}

pub fn decode(bytes: &[u8]) -> Result<Decoded> {
    let (text, encoding, had_errors) = guess_encoding(bytes)?.decode(bytes);
    let was_converted = encoding != encoding_rs::UTF_8 && !text.is_ascii();
    let warning = if had_errors { Some(DAMAGED) } else { was_converted.then_some(NOT_UTF_8) };
    Ok(Decoded { text: tidied(&text)?, warning: warning.map(String::from) })
}

fn tidied(text: &str) -> Result<String> {
    // A log that was rotated under a running JVM starts with zeros.
    let text = text.trim_start_matches(['\u{feff}', '\0']);
    if let Some(zero) = text.find('\0') {
        let line = text[..zero].matches('\n').count() + 1;
        return Err(Error::unreadable(format!(
            "line {line} holds a zero byte, so this is binary data and not text, or else UTF-16 without a byte order \
             mark; save it as UTF-8"
        )));
    }
    Ok(without_colours(text).replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n"))
}

/// Output saved from a terminal keeps its colour codes.
fn without_colours(text: &str) -> String {
    let mut pieces = text.split("\x1b[");
    let first = pieces.next();
    let rest = pieces.map(|piece| piece.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';'));
    first.into_iter().chain(rest.map(|piece| piece.strip_prefix(['m', 'K']).unwrap_or(piece))).collect()
}
