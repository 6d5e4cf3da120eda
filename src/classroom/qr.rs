use crate::engine::{Error, Result, Value, map};
use qrcodegen::{QrCode, QrCodeEcc};

/// A denser code cannot be scanned from the back of a room.
const LONGEST: usize = 1_200;
/// The blank border that scanners need, in modules.
const QUIET: i32 = 4;

/// `{size, path}`, for an SVG.
pub fn qr(address: &str) -> Result<Value> {
    let code = QrCode::encode_text(address, QrCodeEcc::Low).ok().filter(|_| address.len() <= LONGEST);
    let code = code.ok_or_else(|| Error::too_large("the link is too long for a QR code"))?;
    let modules =
        (0..code.size()).flat_map(|y| (0..code.size()).map(move |x| (x, y))).filter(|&(x, y)| code.get_module(x, y));
    let path: String = modules.map(|(x, y)| format!("M{} {}h1v1h-1z", x + QUIET, y + QUIET)).collect();
    Ok(map! { "size": f64::from(code.size() + 2 * QUIET), "path": path })
}
