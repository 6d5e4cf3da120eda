//! Lessons, exercises, marking and printed matter. Only the worker and the API carry this.

pub mod exercise;
pub mod handout;
pub mod lesson;
mod mail;
pub mod marking;
pub mod qr;
pub mod svg;
