//! From a student's name to the seed of their own questions.

use faultline_base::{Name, limits};

/// Case and spacing are ignored, since seeds are often names.
pub fn folded(seed: &str) -> String {
    seed.split_whitespace().collect::<String>().to_lowercase()
}

/// The number that a name stands for.
pub fn hash(seed: &str) -> u64 {
    fnv_1a(&folded(seed))
}

/// A hash that is the same on every machine and in every release.
pub fn fnv_1a(text: &str) -> u64 {
    text.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3))
}

/// The seed for some text that was typed and is not empty. What is past the limit of a name is left out.
pub fn seed_from(typed: &str) -> Name {
    typed.chars().take(limits::NAME_CHARS).collect::<String>().into()
}
