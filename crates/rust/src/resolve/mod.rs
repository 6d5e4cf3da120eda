//! From the tree's items to `Declarations`: names are looked up, and lifetimes that were left out are filled in.

mod declare;
mod impls;
pub mod names;
mod prelude;
mod resolved;
pub mod scope;
mod signatures;
mod validity;

pub use prelude::resolve;
pub use resolved::{LifetimeSite, Resolved, Source};
pub use validity::check_type;
