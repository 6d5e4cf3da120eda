//! From the tree's items to `Declarations`: names are looked up, and lifetimes that were left out are filled in.

mod declare;
pub mod names;
mod prelude;
pub mod scope;
mod signatures;
mod validity;

pub use declare::{Resolved, Source};
pub use prelude::resolve;
pub use validity::check_type;
