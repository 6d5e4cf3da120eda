//! What the parts of the picture have in common, and the tokens by which a quiz points at them.

use crate::base::words::count;
use crate::labs::tenuring::instance::Object;
use crate::labs::tenuring::snapshot::Snapshot;

/// With more survivors than this, bytes are drawn by age and by space rather than object by object.
const DRAWN_ONE_BY_ONE: usize = 48;

pub const SURVIVOR_SPACE: &str = "young";
pub const OLD_GENERATION: &str = "old";

pub fn age_token(age: u32) -> String {
    format!("age{age}")
}

pub fn is_detailed(snapshot: &Snapshot) -> bool {
    snapshot.collection.survivors.len() <= DRAWN_ONE_BY_ONE
}

pub fn tip(snapshot: &Snapshot, survivor: &Object) -> String {
    format!("{}: age {}, {}", snapshot.instance().label(survivor), survivor.age, count(survivor.size, "byte"))
}
