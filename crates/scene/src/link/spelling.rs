//! How text and keys are spelt in a link.

use faultline_base::words::clipped;
use faultline_base::{Error, Result};
use faultline_core::draft::Field;

pub fn key_in_link(field: &Field) -> &'static str {
    field.other_spelling.unwrap_or(field.key)
}

pub fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for byte in text.bytes() {
        match byte {
            b'\'' => escaped.push('~'),
            b' ' => escaped.push('+'),
            b'-' | b'_' | b'.' | b'/' | b'?' => escaped.push(byte.into()),
            _ if byte.is_ascii_alphanumeric() => escaped.push(byte.into()),
            _ => escaped += &format!("%{byte:02X}"),
        }
    }
    escaped
}

pub fn unescape(text: &str) -> Result<String> {
    let broken = || damaged(&format!("“{}” has a broken % code", clipped(text, 40)));
    let (mut bytes, mut rest) = (Vec::with_capacity(text.len()), text.bytes());
    while let Some(byte) = rest.next() {
        let mut digit = || rest.next().and_then(|digit| char::from(digit).to_digit(16)).ok_or_else(broken);
        bytes.push(match byte {
            b'~' => b'\'',
            b'+' => b' ',
            b'%' => (digit()? * 16 + digit()?) as u8,
            other => other,
        });
    }
    String::from_utf8(bytes).map_err(|_| broken())
}

pub fn damaged(cause: &str) -> Error {
    Error::unreadable(format!("the link is damaged: {cause}"))
}
