//! The texts in a file: its own, that in a gzip archive, or one for each sheet of a workbook.
//! [`hand_ins`] goes further, into the zip archives, the pages and the mail in which a class hands its work in.

pub mod decode;
pub mod exact;
pub mod hand_ins;
pub mod workbook;

use decode::{Decoded, decode};
use faultline_base::{Error, Result, limits};
use serde::{Deserialize, Serialize};
use std::io::Read;
use workbook::Worksheet;

const GZIP: &[u8] = b"\x1f\x8b";
const ZIP: &[u8] = b"PK\x03\x04";

#[derive(Serialize, Deserialize)]
pub enum Unpacked {
    Text(Decoded),
    /// The sheets of a workbook, of which there is at least one.
    Sheets(Vec<Worksheet>),
}

pub fn unpack(bytes: &[u8]) -> Result<Unpacked> {
    if bytes.starts_with(GZIP) {
        return gunzip(bytes).map(Unpacked::Text);
    }
    let is_zip = bytes.starts_with(ZIP) && bytes.len() <= limits::TEXT_BYTES;
    match is_zip.then(|| workbook::sheets(bytes)).flatten().transpose()? {
        Some(sheets) if sheets.is_empty() => Err(Error::unreadable("there is nothing to read: the workbook is empty")),
        Some(sheets) => Ok(Unpacked::Sheets(sheets)),
        None => decode(bytes).map(Unpacked::Text),
    }
}

/// What the module is asked to do with the bytes that follow the request.
#[derive(Serialize, Deserialize)]
pub enum Request {
    /// Gives what [`unpack`] does.
    Unpack,
    /// Gives what [`hand_ins::entries`] does, for a file of this name.
    HandIns(String),
    /// Gives what [`exact::decode`] does.
    DecodeExactly,
    /// Takes a text in UTF-8, and gives what [`exact::encode`] does for the encoding of this name.
    Encode(String),
}

impl Request {
    pub fn with(&self, bytes: &[u8]) -> Vec<u8> {
        [&postcard::to_allocvec(self).unwrap_or_default(), bytes].concat()
    }
}

/// Answers what [`Request::with`] has written, as the module does. The result is encoded by postcard.
pub fn answer(message: &[u8]) -> Vec<u8> {
    let answer = postcard::take_from_bytes(message).and_then(|(request, bytes)| match request {
        Request::Unpack => postcard::to_allocvec(&unpack(bytes)),
        Request::HandIns(name) => postcard::to_allocvec(&hand_ins::entries(&name, bytes)),
        Request::DecodeExactly => postcard::to_allocvec(&exact::decode(bytes)),
        Request::Encode(encoding) => postcard::to_allocvec(&exact::encode(&String::from_utf8_lossy(bytes), &encoding)),
    });
    answer.unwrap_or_default()
}

fn gunzip(bytes: &[u8]) -> Result<Decoded> {
    limits::text_size(bytes.len())?;
    let mut unpacked = Vec::new();
    let mut archive = flate2::read::MultiGzDecoder::new(bytes).take(limits::TEXT_BYTES as u64 + 1);
    archive.read_to_end(&mut unpacked).map_err(|_| Error::unreadable("this gzip archive is damaged or cut off"))?;
    if unpacked.len() > limits::TEXT_BYTES {
        return Err(Error::too_large("the gzip archive unpacks to more than the limit of 64 MB"));
    }
    decode(&unpacked)
}

impl Unpacked {
    /// Gives the size of all the texts, in bytes.
    pub fn size(&self) -> usize {
        match self {
            Self::Text(decoded) => decoded.text.len(),
            Self::Sheets(sheets) => sheets.iter().map(|sheet| sheet.csv.len()).sum(),
        }
    }
}
