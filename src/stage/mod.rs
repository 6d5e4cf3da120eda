//! From a scene to what is shown of it: `Stage` holds its runs, and gives a `Frame` for any step.

pub mod cases;
mod feedback;
pub mod frame;
pub mod outcome;
mod runs;
pub mod svg;
pub mod timeline;

pub use frame::{Frame, FrameOptions, Side, Summary};
pub use outcome::Outcome;
pub use runs::Stage;
