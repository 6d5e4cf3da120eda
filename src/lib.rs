//! Three algorithms, taught by the way they go wrong: a garbage collector's tenuring threshold,
//! erasing from a binary heap, and a borrow checker's region constraints.
//!
//! Each module of [`labs`] has a typed `solve` and `trace`. The functions here take and give JSON text,
//! in the shapes of the JavaScript API (`docs/api.md`).
//!
//! ```
//! let scene = r#"{"lab": "heap", "input": {"slots": [["a", 1], ["b", 2]], "index": 0}}"#;
//! assert!(faultline::solve(scene)?.contains(r#""direction":"down""#));
//! assert_eq!(faultline::link(scene)?, "#/heap?slots=a:1,b:2&erase=0&v=2");
//! # Ok::<(), faultline::Error>(())
//! ```

// Pictures and editing are tested natively, but only the page and the site's build call them.
#![cfg_attr(not(all(feature = "ui", feature = "site")), allow(dead_code, unused_imports))]

// `docs/architecture.md` has the order of these layers.
mod api;
mod base;
mod classroom;
mod draft;
mod engine;
mod formats;
mod interpreter;
pub mod labs;
mod page;
mod picture;
mod rules;
mod run;
mod scene;
mod stage;
mod store;
mod text;
mod worker;

// Public only for the binaries and the benchmarks.
#[cfg(feature = "bench")]
#[doc(hidden)]
pub mod bench;
#[cfg(feature = "bindings")]
#[doc(hidden)]
pub mod bindings;
#[cfg(feature = "site")]
#[doc(hidden)]
pub mod site;
#[cfg(feature = "ui")]
#[doc(hidden)]
pub mod ui;

#[cfg(doctest)]
#[doc = include_str!("../docs/api.md")]
struct Manual;

pub use base::{Error, ErrorCode, Name};
pub use engine::trace::{Step, Trace};
pub use rules::Rules;
pub use run::{Check, End, Status};

use api::calls;
use text::json::parse;

/// The contract's output for a scene.
pub fn solve(scene: &str) -> Result<String, Error> {
    calls::solve(&parse(scene)?)
}

/// `count` steps of a scene's run, starting at `from`, with how it ends and its checks.
pub fn trace(scene: &str, from: usize, count: usize) -> Result<String, Error> {
    calls::trace(&parse(scene)?, &from.into(), &count.into())
}

/// The smallest inputs found on which the scene's rules differ from the correct ones, and break a check.
pub fn counterexample(scene: &str) -> Result<String, Error> {
    calls::counterexample(&parse(scene)?)
}

/// The smallest input found that goes wrong as the scene's own input does, or `null`.
pub fn shrink(scene: &str) -> Result<String, Error> {
    calls::shrink(&parse(scene)?)
}

/// The URL fragment that opens a scene, from `#` on.
pub fn link(scene: &str) -> Result<String, Error> {
    calls::link(&parse(scene)?)
}

/// The scenes in anything that the page can open. `options` is a JSON object, such as `{}`.
pub fn read(bytes: &[u8], options: &str) -> Result<String, Error> {
    calls::read(bytes, &parse(options)?)
}

/// The text of a file. `kind` is `scene`, `input-json`, `input-csv`, `result-json`, `result-csv` or `svg`.
pub fn export(scene: &str, kind: &str) -> Result<String, Error> {
    calls::export(&parse(scene)?, &kind.into())
}

/// The instructions and the scene of the exercise that `{"lab", "task", "seed"}` stands for.
pub fn exercise(order: &str) -> Result<String, Error> {
    calls::exercise(&parse(order)?)
}

/// The marks for some hand-in links, one to a line: `{"rows", "csv"}`.
pub fn mark(links: &str) -> Result<String, Error> {
    calls::mark(&links.into(), &base::Value::Null)
}

/// The marks for hand-ins of a homework sheet, which is given as its Markdown or its link.
pub fn mark_homework(links: &str, sheet: &str) -> Result<String, Error> {
    calls::mark(&links.into(), &base::map! { "sheet": sheet })
}
