//! The largest numbers that an input may hold.

/// A capacity, a size, and the sum of all sizes.
pub const MOST_BYTES: u64 = 1 << 42;
pub const HIGHEST_RATIO: u64 = 1_000;
pub const OLDEST_AGE: u64 = 255;
pub const MOST_COLLECTIONS: u64 = 1_000;
