//! The texts in a file: its own, that in a gzip archive, or one for each sheet of a workbook.

pub mod decode;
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

/// Unpacks a file as a module does, with the result encoded by postcard.
pub fn unpack_to_bytes(file: &[u8]) -> Vec<u8> {
    postcard::to_allocvec(&unpack(file)).unwrap_or_default()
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
