//! Sizes and spaces, as sentences and pictures name them.

use faultline_base::number::{compact, grouped, round_size};
use faultline_base::words::count;

/// Writes a size exactly, as in `20 bytes`, `1.8 MB` or `1,048,576 bytes`.
pub fn amount(bytes: u64) -> String {
    round_size(bytes).unwrap_or_else(|| count(bytes, "byte"))
}

/// Writes a size as `amount` does, but with “B” for “bytes”. It is for a card, which has little room.
pub fn short_amount(bytes: u64) -> String {
    round_size(bytes).unwrap_or_else(|| format!("{} B", grouped(bytes)))
}

/// Writes a size as `amount` does, but a small one without the word “bytes”. It is for a sentence that already has that
/// word.
pub fn figure(bytes: u64) -> String {
    if bytes < 1_000 { grouped(bytes) } else { amount(bytes) }
}

/// Writes a size for a chart with little room, as in `950`, `12kB` or `12.5MB`. The B is needed, since to the JVM a
/// bare M means 2^20.
pub fn tight_size(bytes: u64) -> String {
    let figure = compact(bytes);
    if figure.ends_with(char::is_alphabetic) { figure + "B" } else { figure }
}

/// Writes a size as `tight_size` does, but without decimals, as in `12MB`.
pub fn tighter_size(bytes: u64) -> String {
    match tight_size(bytes).split_once('.') {
        Some((whole, rest)) => format!("{whole}{}", &rest[1..]),
        None => tight_size(bytes),
    }
}

/// Rounds a size up to two significant digits, so that it is easy to work with.
pub fn rounded_up(bytes: u64) -> u64 {
    bytes.next_multiple_of(10_u64.pow(bytes.max(10).ilog10() - 1))
}

/// Writes a sum, as in `20 + 5 = 25` or `1.8 MB + 2 MB = 3.8 MB`.
pub fn sum(first: u64, second: u64) -> String {
    let terms = [first, second, first + second];
    let is_round = terms.iter().all(|&bytes| bytes == 0 || round_size(bytes).is_some());
    let [first, second, total] = terms.map(if is_round { figure } else { grouped });
    format!("{first} + {second} = {total}")
}

/// Returns the numbers of the survivor spaces that the collection with this index copies from and to.
pub fn survivor_spaces(index: usize) -> [usize; 2] {
    [index % 2, 1 - index % 2]
}
