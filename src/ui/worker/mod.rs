//! The page's side of its web worker.

mod call;
mod client;

pub use client::WorkerClient;
