//! The listing that the page shows for each strategy.

use super::strategy::Strategy;

const SEED: &str = "start each lifetime with its live points";
const REPORT: &str = "for each lifetime: conflict if {violates}";

pub fn listing(strategy: Strategy) -> &'static [&'static str] {
    match strategy {
        Strategy::Passes => &[
            SEED,
            "repeat:",
            "  grew = false",
            "  for each constraint “a outlives b”:",
            "    add the points of b to a",
            "    if a gained any: grew = true",
            "while {again}",
            REPORT,
        ],
        Strategy::Worklist => &[
            SEED,
            "queue the lifetimes that have points",
            "while the queue is not empty:",
            "  take b from its front",
            "  for each constraint “a outlives b”:",
            "    add the points of b to a",
            "    if a gained any and is not queued: queue a",
            REPORT,
        ],
        Strategy::Components => &[
            SEED,
            "merge each cycle into one group",
            "order the groups, outlived ones first",
            "for each group, once:",
            "  for each “a outlives b” with a in it:",
            "    add the points of b to a",
            "  its lifetimes share their points",
            REPORT,
        ],
    }
}
