//! Workloads with HotSpot's timing.

use crate::Maker;
use serde_json::{Value, json};

pub fn small_workload() -> Value {
    let objects = json!([["a", 30, 1], ["b", 25, 2, 4], ["c", 5, 3]]);
    json!({"objects": objects, "capacity": 100, "ratio": 50, "max_threshold": 15, "collections": 3, "timing": "hotspot"})
}

pub struct RandomWorkload {
    /// The size, the birth and the death of each object.
    pub objects: Vec<[u64; 3]>,
    /// The capacity, the ratio, the maximum threshold and the number of collections.
    pub settings: [u64; 4],
    pub input: Value,
}

/// In every tenth `round`, the workload may have too many objects to draw one by one.
pub fn random_workload(maker: &mut Maker, round: usize) -> RandomWorkload {
    let mut below = |bound| maker.below(bound) as u64;
    let count = below(if round.is_multiple_of(10) { 400 } else { 20 });
    let objects: Vec<_> = (0..count)
        .map(|_| [below(40), 1 + below(6), below(9)])
        .map(|[size, birth, life]| [size, birth, birth + life])
        .collect();
    let settings @ [capacity, ratio, max_threshold, collections] = [below(150), below(130), below(6), 1 + below(9)];
    let named: Vec<_> =
        objects.iter().enumerate().map(|(id, [size, birth, death])| json!([id, size, birth, death])).collect();
    let input = json!({"objects": named, "capacity": capacity, "ratio": ratio, "max_threshold": max_threshold,
            "collections": collections, "timing": "hotspot"});
    RandomWorkload { objects, settings, input }
}
