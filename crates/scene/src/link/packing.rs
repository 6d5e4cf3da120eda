//! A long query travels compressed, as `z=…`.

use super::spelling::damaged;
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use faultline_base::{Error, ErrorCode, Result};
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};

pub fn pack(query: String) -> String {
    let packed = URL_SAFE_NO_PAD.encode(miniz_oxide::deflate::compress_to_vec_zlib(query.as_bytes(), 6));
    if packed.len() < query.len() / 5 * 4 { format!("z={packed}") } else { query }
}

pub fn unpack(packed: &str, limit: usize) -> Result<String> {
    let broken = || damaged("its compressed part has been changed, or some of it is missing");
    let bytes = URL_SAFE_NO_PAD.decode(packed).map_err(|_| broken())?;
    let unpacked = decompress_to_vec_zlib_with_limit(&bytes, limit).map_err(|error| match error.status {
        TINFLStatus::HasMoreOutput => Error::too_large("the link unpacks to more than the limit of 64 MB"),
        _ => broken(),
    })?;
    String::from_utf8(unpacked).map_err(|_| broken())
}

/// Tells whether reading a link could hold up the page. Only the start of it is unpacked to find out.
pub fn is_long(link: &str) -> bool {
    const LONG: usize = 100_000;
    let packed = link.split_once("?z=").and_then(|(_, rest)| rest.split('&').next());
    link.len() > LONG
        || packed.is_some_and(|packed| unpack(packed, LONG).is_err_and(|error| error.code() == ErrorCode::TooLarge))
}
