//! Bytes to text with `\n` line ends.

use crate::engine::{Error, Result};

const SPREADSHEET: &str = "save the sheet as CSV, or copy its cells and paste them";
const UNPACK: &str = "unpack it, and open the file inside";
const AS_TEXT: &str = "copy the data as text, and paste that";

/// How a file starts, what it is, and what to do instead.
const BINARY: [(&[u8], &str, &str); 10] = [
    (
        b"PK\x03\x04",
        "a zip archive or a workbook (xlsx, ods)",
        "unpack an archive; save a sheet as CSV, or paste its cells",
    ),
    (b"\xd0\xcf\x11\xe0", "an Office file, such as an xls workbook", SPREADSHEET),
    (b"\x1f\x8b", "a gzip archive", UNPACK),
    (b"\xfd7zXZ", "an xz archive", UNPACK),
    (b"\x28\xb5\x2f\xfd", "a zstd archive", UNPACK),
    (b"7z\xbc\xaf", "a 7z archive", UNPACK),
    (b"%PDF-", "a PDF", AS_TEXT),
    (b"\x89PNG", "a PNG image", AS_TEXT),
    (b"\xff\xd8\xff", "a JPEG image", AS_TEXT),
    (b"{\\rtf", "a rich text (RTF) file", "save it as plain text"),
];

/// Bytes 0x80 to 0x9F. The others are those of Latin-1.
const WINDOWS_1252: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";
const CUT: &str = "The file stops in the middle of a character, so it may be cut off.";
const GUESSED: &str = "The file is not UTF-8, so it was read as Windows-1252.";

/// The text, and a warning if there is doubt about it.
pub fn text(bytes: &[u8]) -> Result<(String, Option<&'static str>)> {
    if let Some((_, what, remedy)) = BINARY.iter().find(|(start, ..)| bytes.starts_with(start)) {
        return Err(Error::unreadable(format!("this is {what}, which Faultline does not read: {remedy}")));
    }
    // Without a mark, UTF-16 shows in the zero byte that each Latin letter has.
    let start = &bytes[..bytes.len().min(1_000)];
    let zeros = |side: usize| start.iter().skip(side).step_by(2).filter(|byte| **byte == 0).count();
    let is_zero_side = |side: usize| zeros(side) * 4 > start.len() && zeros(1 - side) * 4 < zeros(side);
    let (text, warning) = match bytes {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        _ if is_zero_side(1) => utf16(bytes, u16::from_le_bytes),
        _ if is_zero_side(0) => utf16(bytes, u16::from_be_bytes),
        _ => eight_bit(bytes),
    };
    // A log that was rotated under a running JVM starts with zeros.
    let text = text.trim_start_matches(['\u{feff}', '\0']);
    if let Some(zero) = text.find('\0') {
        let line = text[..zero].matches('\n').count() + 1;
        return Err(Error::unreadable(format!(
            "line {line} holds a zero byte, so this is binary data and not text; save it as UTF-8"
        )));
    }
    Ok((without_colours(text).replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n"), warning))
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> (String, Option<&'static str>) {
    let (pairs, odd_byte) = bytes.as_chunks();
    let units = pairs.iter().map(|pair| unit(*pair));
    let text: String = char::decode_utf16(units).map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER)).collect();
    let is_cut = !odd_byte.is_empty() || text.ends_with(char::REPLACEMENT_CHARACTER);
    (text, is_cut.then_some(CUT))
}

fn eight_bit(bytes: &[u8]) -> (String, Option<&'static str>) {
    let Err(error) = std::str::from_utf8(bytes) else { return (String::from_utf8_lossy(bytes).into(), None) };
    let (valid, rest) = bytes.split_at(error.valid_up_to());
    // One last byte after plain ASCII is more likely a letter such as é than the start of a character.
    if error.error_len().is_none() && (!valid.is_ascii() || rest.len() > 1) {
        return (String::from_utf8_lossy(valid).into(), Some(CUT));
    }
    let letter = |&byte: &u8| match byte {
        0x80..0xa0 => WINDOWS_1252.chars().nth(usize::from(byte) - 0x80).unwrap_or_default(),
        _ => byte.into(),
    };
    (bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes).iter().map(letter).collect(), Some(GUESSED))
}

/// Output saved from a terminal keeps its colour codes.
fn without_colours(text: &str) -> String {
    let mut pieces = text.split("\x1b[");
    let first = pieces.next();
    let rest = pieces.map(|piece| piece.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';'));
    first.into_iter().chain(rest.map(|piece| piece.strip_prefix(['m', 'K']).unwrap_or(piece))).collect()
}
