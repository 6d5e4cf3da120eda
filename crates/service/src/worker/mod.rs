//! What the page asks of its web worker, and how the worker answers. Both sides use `messages`.

pub mod messages;
mod opening;
pub mod server;

pub use messages::{Opened, Reply, Request};
