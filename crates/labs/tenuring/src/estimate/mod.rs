//! “Try other flags on this log”. `objects` makes up a workload that replays the log, to be stepped through. What a
//! JVM would copy and promote does not follow from that one workload, so `forecast` gives ranges for it, from what
//! `facts` keeps of the log.

mod bounds;
mod facts;
mod forecast;
mod objects;

pub use bounds::Bounds;
pub use facts::{LogFacts, Logged};
pub use forecast::{Costs, Forecast};
pub use objects::estimate;
