//! A mail filter puts a link inside an address of its own. This takes it out again.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use percent_encoding::percent_decode_str;

/// In Proofpoint's third version, `**` and one of these stand for a run of 2, 3 or more bytes.
const RUN_LENGTHS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

/// Gives the line with each link in place of the address that holds it.
pub fn with_links_decoded(line: &str) -> String {
    let mut decoded = String::new();
    for word in line.split_inclusive(|c: char| c.is_whitespace() || "<>\"".contains(c)) {
        match link_in(word) {
            Some(link) => decoded.extend([&link, " "]),
            None => decoded += word,
        }
    }
    decoded
}

fn link_in(address: &str) -> Option<String> {
    // A mail that was forwarded has been through two filters.
    let inner = percent_encoded(address).or_else(|| proofpoint(address))?;
    Some(proofpoint(&inner).or_else(|| percent_encoded(&inner)).unwrap_or(inner))
}

/// Most filters put the link into a parameter, percent-encoded.
fn percent_encoded(address: &str) -> Option<String> {
    let start = ["%23%2F", "%23%2f", "%23/", "urldefense.com%2F"].into_iter().find_map(|mark| address.find(mark));
    let encoded = address[start.filter(|_| !address.contains("#/"))?..].split('&').next()?;
    Some(percent_decode_str(encoded).decode_utf8_lossy().into())
}

fn proofpoint(address: &str) -> Option<String> {
    let (_, path) = address.split_once("urldefense")?;
    if let Some((_, query)) = path.split_once("/v2/url?u=") {
        let encoded = query.split('&').next()?.replace('-', "%").replace('_', "/");
        return Some(percent_decode_str(&encoded).decode_utf8_lossy().into());
    }
    // The third version puts a star in place of some characters, and lists those after the link.
    let (link, rest) = path.split_once("/v3/__")?.1.rsplit_once("__;")?;
    let mut listed = URL_SAFE_NO_PAD.decode(rest.split('!').next()?.trim_end_matches('=')).ok()?.into_iter();
    let (mut bytes, mut rest) = (Vec::new(), link);
    while let Some((before, after)) = rest.split_once('*') {
        let run = after.strip_prefix('*').and_then(|run| Some((RUN_LENGTHS.find(run.chars().next()?)? + 2, &run[1..])));
        let (length, after) = run.unwrap_or((1, after));
        bytes.extend(before.bytes().chain(listed.by_ref().take(length)));
        rest = after;
    }
    Some(String::from_utf8_lossy(&bytes).into_owned() + rest)
}
