//! What lies behind the button “Try other flags on this log”. `objects` makes up a workload that replays the log, for
//! the user to step through. That one workload does not tell what a JVM would copy and promote, so `forecast` gives
//! ranges for those, from what `facts` keeps of the log.

mod bounds;
mod facts;
mod forecast;
mod objects;

pub use bounds::Bounds;
pub use facts::{LogFacts, LoggedCollection};
pub use forecast::{CostRanges, Forecast};
pub use objects::estimate;
