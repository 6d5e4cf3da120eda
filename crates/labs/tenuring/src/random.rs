//! Random collections and workloads.

use super::input::{Allocation, Input, Settings, Survivor, Timing};
use faultline_base::{Draft, Rng};

pub fn random_collection(rng: &mut Rng) -> Draft {
    let survivors: Vec<Survivor> = (1..=rng.between(4, 8))
        .map(|id| Survivor::new(i64::from(id), rng.between(1, 5), rng.between(6, 30).into()))
        .collect();
    let settings =
        Settings::new(rng.pick(&[80, 100, 120, 150]), rng.pick(&[40, 50, 50, 75, 90]), rng.pick(&[4, 6, 15]));
    Draft::of(&Input::collection(survivors, settings))
}

/// What a random workload has on top of its short-lived objects.
#[derive(Clone, Copy)]
pub enum WorkloadKind {
    ShortLived,
    Burst,
    Cache,
}

pub fn random_workload(kind: WorkloadKind, rng: &mut Rng) -> Draft {
    const COLLECTIONS: u32 = 12;
    /// Sizes are in percent of the survivor space, which has 10 MB.
    const PERCENT: u64 = 100_000;
    let burst = rng.between(4, 7);
    let mut objects = Vec::new();
    for birth in 1..=COLLECTIONS {
        let mut make = |size: u32, life: Option<u32>| {
            objects.push(Allocation::new(
                objects.len() as i64 + 1,
                u64::from(size) * PERCENT,
                birth,
                life.map(|life| birth + life),
            ));
        };
        for _ in 0..rng.between(2, 3) {
            make(rng.between(4, 12), (!rng.one_in(9)).then(|| rng.pick(&[0, 0, 0, 1, 1, 1, 2, 3])));
        }
        match kind {
            WorkloadKind::Burst if birth == burst => {
                for _ in 0..5 {
                    make(rng.between(14, 24), Some(rng.between(2, 3)));
                }
            }
            // Three of these pass the desired size, so each is promoted at age 3 and dead one collection later.
            WorkloadKind::Cache => make(rng.between(17, 20), Some(4)),
            WorkloadKind::Burst | WorkloadKind::ShortLived => {}
        }
    }
    Draft::of(&Input::workload(objects, Settings::new(100 * PERCENT, 50, 15), COLLECTIONS).with_timing(Timing::Hotspot))
}
