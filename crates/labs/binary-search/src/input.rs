//! The input and the output, and the schema by which the editor and links know the input.

use faultline_base::{Error, Result, Rng};
use faultline_core::draft::{Field, FieldShape, Kind, Rows, column};
use serde::{Deserialize, Serialize};

pub const LARGEST_KEY: u32 = 999;
/// The picture has room for no more keys than this.
pub const MOST_KEYS: usize = 10;
const KEY: Kind = Kind::Whole(LARGEST_KEY as u64);

#[derive(Clone, Serialize, Deserialize)]
pub struct Input {
    pub keys: Vec<u32>,
    pub target: u32,
}

#[derive(Serialize)]
pub struct Output {
    pub index: Option<usize>,
}

pub static KEYS: Field = Field::new(
    "keys",
    "Keys",
    "The array, from its smallest key to its largest.",
    FieldShape::List(Rows { first: 0, is_indexed: true, limit: MOST_KEYS, ..Rows::new("key", &[column("key", KEY)]) }),
);
static TARGET: Field = Field::new("target", "Target", "The key to look for.", FieldShape::Single(KEY));
pub static SCHEMA: [&Field; 2] = [&KEYS, &TARGET];

/// Refuses keys that are not sorted. The schema checks each key, but not their order.
pub fn check_sorted(input: Input) -> Result<Input> {
    match input.keys.windows(2).position(|pair| pair[0] > pair[1]) {
        Some(before) => Err(KEYS.blame_row(before + 1, Error::invalid("is smaller than the key before it"))),
        None => Ok(input),
    }
}

pub fn random_input(rng: &mut Rng) -> Input {
    let mut keys: Vec<u32> = (0..rng.between(4, MOST_KEYS as u32)).map(|_| rng.between(1, 50)).collect();
    keys.sort_unstable();
    let target = if rng.one_in(3) { rng.between(1, 50) } else { rng.pick(&keys) };
    Input { keys, target }
}
