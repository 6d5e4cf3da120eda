//! What the page asks of its web worker, and how the worker answers. Both sides use `messages`.

mod collecting;
pub mod messages;
mod opening;
pub mod server;

pub use messages::{Opened, Reply, Request};
