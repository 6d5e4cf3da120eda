//! Tests that run the whole front end, or its stages one at a time.

mod quoted;
