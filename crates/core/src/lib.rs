//! What a lab has to provide, and the machinery that serves any lab. Nothing here knows a particular lab or the browser.

pub mod algorithm;
pub mod code;
pub mod draft;
pub mod host;
pub mod lab;
pub mod picture;
pub mod python;
pub mod run;
pub mod search;
pub mod text;
