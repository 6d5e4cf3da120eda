//! Output has a size limit, as input does, because a small input can make a long name repeat millions of times.

use super::error::{Error, Result};
use serde::Serialize;
use std::io;

pub fn too_much_output(limit: usize) -> Error {
    Error::too_large(format!("the output is past the limit of {} MB", limit >> 20))
}

pub fn json_within(typed: &impl Serialize, limit: usize) -> Result<String> {
    let mut buffer = BoundedBuffer { bytes: Vec::new(), limit };
    serde_json::to_writer(&mut buffer, typed).map_err(|_| too_much_output(limit))?;
    Ok(String::from_utf8(buffer.bytes).expect("serde_json writes UTF-8"))
}

struct BoundedBuffer {
    bytes: Vec<u8>,
    limit: usize,
}

impl io::Write for BoundedBuffer {
    fn write(&mut self, more: &[u8]) -> io::Result<usize> {
        if self.bytes.len() + more.len() > self.limit {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        self.bytes.extend_from_slice(more);
        Ok(more.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
