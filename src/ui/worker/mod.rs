//! The page's side of its web worker.

mod call;
mod client;
mod codec;

pub use client::WorkerClient;
