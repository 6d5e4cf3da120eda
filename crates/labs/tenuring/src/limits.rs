//! The largest numbers that an input may hold, and the sizes that are fixed in HotSpot.

/// The limit on the capacity, on each size, and on the sum of all sizes.
pub const MOST_BYTES: u64 = 1 << 42;
pub const HIGHEST_RATIO: u64 = 1_000;
pub const OLDEST_AGE: u64 = 255;
pub const MOST_COLLECTIONS: u64 = 1_000;

/// The number of ages in HotSpot's age table.
pub const HOTSPOT_AGES: usize = 16;
/// The bytes in the unit that a GC log writes as `M`.
pub const MIB: f64 = 1_048_576.0;
