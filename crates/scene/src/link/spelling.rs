//! How text and keys are spelt in a link.

use faultline_base::words::clipped;
use faultline_base::{Error, Result};
use faultline_core::draft::Field;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

/// The signs that a link percent-encodes. An apostrophe and a space are not among them, since they have shorter spellings.
const ENCODED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.').remove(b'/').remove(b'?').remove(b'\'').remove(b' ');

pub fn key_in_link(field: &Field) -> &'static str {
    field.other_spelling.unwrap_or(field.key)
}

pub fn escape(text: &str) -> String {
    utf8_percent_encode(text, ENCODED).to_string().replace('\'', "~").replace(' ', "+")
}

pub fn unescape(text: &str) -> Result<String> {
    let broken = || damaged(&format!("“{}” has a broken % code", clipped(text, 40)));
    let plain = text.replace('~', "'").replace('+', " ");
    let decoded = percent_decode_str(&plain).decode_utf8().map_err(|_| broken())?;
    // Decoding shortens each whole code by two bytes. It leaves a broken one as it is, which would hide a damaged link.
    if decoded.len() + 2 * text.matches('%').count() != text.len() {
        return Err(broken());
    }
    Ok(decoded.into_owned())
}

pub fn damaged(cause: &str) -> Error {
    Error::unreadable(format!("the link is damaged: {cause}"))
}
