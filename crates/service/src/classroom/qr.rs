use faultline_base::{Error, Result};
use qrcodegen::{QrCode, QrCodeEcc};
use serde::{Deserialize, Serialize};

/// A denser code cannot be scanned from the back of a room.
const LONGEST: usize = 1_200;
/// The blank border that scanners need, in modules.
const QUIET: i32 = 4;

/// A QR code as an SVG path, in a square of `size` units.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct QrPath {
    pub size: i32,
    pub path: String,
}

pub fn qr_code(address: &str) -> Result<QrPath> {
    let code = QrCode::encode_text(address, QrCodeEcc::Low).ok().filter(|_| address.len() <= LONGEST);
    let code = code.ok_or_else(|| Error::too_large("the link is too long for a QR code"))?;
    let modules =
        (0..code.size()).flat_map(|y| (0..code.size()).map(move |x| (x, y))).filter(|&(x, y)| code.get_module(x, y));
    let path = modules.map(|(x, y)| format!("M{} {}h1v1h-1z", x + QUIET, y + QUIET)).collect();
    Ok(QrPath { size: code.size() + 2 * QUIET, path })
}
