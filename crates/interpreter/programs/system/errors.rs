use std::error::Error as _;
use std::io::{Error, ErrorKind::*};

fn main() {
    let errors = [Error::from(NotFound), Error::new(InvalidData, "bad header"), Error::other(std::fmt::Error)];
    for error in &errors {
        println!("{error} | {error:>20} | {error:?} | {:?} | {}", error.kind(), error.source().is_some());
    }
    for kind in [PermissionDenied, ConnectionRefused, ConnectionReset, BrokenPipe, AlreadyExists, WouldBlock, InvalidInput] {
        println!("{kind}");
    }
    for kind in [InvalidData, TimedOut, WriteZero, Interrupted, Unsupported, UnexpectedEof, OutOfMemory, Other] {
        println!("{kind}");
    }
    println!("{}", std::env::VarError::NotPresent);
}
