//! Tests of the public API. They are one binary, since each binary costs a link.

mod bad_input;
mod links;
mod properties;
mod reference;
mod search;
mod support;
