//! The code that turns the worker's messages into bytes and back. It is large, so it is fetched with the worker.

use faultline_base::Result;
use faultline_service::worker::messages::{from_bytes, to_bytes};
use faultline_service::worker::{Reply, Request};
use std::cell::Cell;
use wasm_split_helpers::{SplitLoaderError, wasm_split};

#[derive(Clone, Copy)]
pub struct Codec {
    pub encode: fn(&Request) -> Vec<u8>,
    pub decode: fn(&[u8]) -> Result<Reply>,
}

thread_local! {
    static FETCHED: Cell<Option<Codec>> = const { Cell::new(None) };
}

#[wasm_split(messages, fallible)]
fn codec() -> std::result::Result<Codec, SplitLoaderError> {
    Ok(Codec { encode: |request| to_bytes(request), decode: |bytes| from_bytes(bytes)? })
}

impl Codec {
    /// Returns None if it could not be fetched. It can then be tried again.
    pub async fn fetch() -> Option<Self> {
        FETCHED.set(codec().await.ok());
        Self::fetched()
    }

    pub fn fetched() -> Option<Self> {
        FETCHED.get()
    }
}
