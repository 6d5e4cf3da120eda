//! A text that is to be given back with nothing changed: not its line ends, its byte order mark or its encoding.

use crate::decode::guess_encoding;
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use faultline_base::{Error, Result};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ExactText {
    pub text: String,
    /// The name of the file's encoding.
    pub encoding: String,
}

pub fn decode(bytes: &[u8]) -> Result<ExactText> {
    let encoding = guess_encoding(bytes)?;
    // Some old encodings have signs that can be read but not written.
    let comes_back = |text: &str| !text.contains('\0') && encode(text, encoding.name()).is_ok_and(|back| back == bytes);
    match encoding.decode_without_bom_handling_and_without_replacement(bytes).filter(|text| comes_back(text)) {
        Some(text) => Ok(ExactText { text: text.into(), encoding: encoding.name().into() }),
        None => Err(Error::unreadable("some of its bytes are no characters; save it as CSV in UTF-8")),
    }
}

/// A sign that the encoding lacks, as the title of a new column may have, becomes a question mark.
pub fn encode(text: &str, encoding: &str) -> Result<Vec<u8>> {
    let encoding = Encoding::for_label(encoding.as_bytes()).unwrap_or(UTF_8);
    Ok(match encoding {
        _ if encoding == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        _ if encoding == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => {
            let is_lacking = |sign: char| !sign.is_ascii() && encoding.encode(sign.encode_utf8(&mut [0; 4])).2;
            encoding.encode(&text.replace(is_lacking, "?")).0.into()
        }
    })
}
