//! From a scene to what is shown of it: `Stage` holds its runs, and gives a `Frame` for any step.

pub mod feedback;
pub mod frame;
mod framing;
pub mod outcome;
pub mod svg;
pub mod test_table;
pub mod timeline;

pub use frame::{Frame, FrameOptions, ShownRound, Side, Summary};
pub use framing::Stage;
pub use outcome::Outcome;
