//! The limits on a program that allocates.

// These four are worked out from the text, so a program that is past one is refused before it runs.
pub const MOST_OBJECTS: u64 = 500_000;
/// The most statements that are run, with each round of a `repeat` counted.
pub const MOST_STATEMENTS: u64 = 2_000_000;
/// The most fields that those statements follow.
pub const MOST_FIELDS_FOLLOWED: u64 = 20_000_000;
pub const MOST_NESTING: usize = 100;

// The others depend on what the collector does, so they cut a run short.
pub const MOST_STEPS: usize = 10_000_000;
/// The most objects and copies of objects that are placed in memory, and the most fields in all of those.
pub const MOST_BLOCKS: usize = 4_000_000;
pub const MOST_CELLS: usize = 8_000_000;
/// The most pointers and ages that all collections together look at.
pub const MOST_WORK: u64 = 200_000_000;
