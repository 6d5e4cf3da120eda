//! Turns a student's name into the number that decides their questions.

/// Drops case and spacing, so that two spellings of one name are equal.
pub fn folded(seed: &str) -> String {
    seed.split_whitespace().collect::<String>().to_lowercase()
}

/// Gives the number that a name stands for, whatever its case and spacing.
pub fn hash(seed: &str) -> u64 {
    fnv_1a(&folded(seed))
}

/// A hash that is the same on every machine and in every release.
pub fn fnv_1a(text: &str) -> u64 {
    text.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3))
}
