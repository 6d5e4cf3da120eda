//! What a lab has to provide, and the machinery that serves any lab. Nothing here knows a particular lab or the browser.

pub mod draft;
pub mod engine;
pub mod interpreter;
pub mod picture;
pub mod rules;
pub mod run;
pub mod text;
