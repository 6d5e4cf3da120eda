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

#[doc(hidden)]
pub mod bench;
#[doc(hidden)]
pub mod linked;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/api.md")]
struct Manual;

pub mod labs;

pub use faultline_base::{Error, ErrorCode, Name};
pub use faultline_core::run::trace::{Step, Trace};
pub use faultline_core::run::{Check, End, Status};

/// ```
/// use faultline::Rules;
///
/// assert_eq!(Rules::default(), Rules::preset("correct"));
/// let own = Rules::custom([("up", "i > 0 and key < removed_key")]);
/// assert_eq!(serde_json::to_string(&own).unwrap(), r#"{"up":"i > 0 and key < removed_key"}"#);
/// ```
pub use faultline_core::code::Code as Rules;

use faultline_base::{Value, map};
use faultline_core::host::at_once;
use faultline_core::text::json::parse;
use faultline_service::api::calls;
use faultline_service::api::marking::{self, GivenFiles};

/// The contract's output for a scene.
pub fn solve(scene: &str) -> Result<String, Error> {
    at_once(calls::solve(&parse(scene)?, &linked::runner()))
}

/// `count` steps of a scene's run, starting at `from`, with how it ends and its checks.
pub fn trace(scene: &str, from: usize, count: usize) -> Result<String, Error> {
    at_once(calls::trace(&parse(scene)?, &from.into(), &count.into(), &linked::runner()))
}

/// What a scene's Rust program prints, and how it ends. `options` is a JSON object, such as `{}` or `{"test": "adds"}`.
pub fn execute(scene: &str, options: &str) -> Result<String, Error> {
    at_once(calls::execute(&parse(scene)?, &parse(options)?, &linked::runner()))
}

/// Up to three edits after which a scene's Rust program compiles, best first.
pub fn fixes(scene: &str) -> Result<String, Error> {
    at_once(calls::fixes(&parse(scene)?, &linked::runner()))
}

/// The smallest inputs found on which the scene's rules differ from the correct ones, and break a check.
pub fn counterexample(scene: &str) -> Result<String, Error> {
    at_once(calls::counterexample(&parse(scene)?, &linked::runner()))
}

/// The smallest input found that goes wrong as the scene's own input does, or `null`.
pub fn shrink(scene: &str) -> Result<String, Error> {
    at_once(calls::shrink(&parse(scene)?, &linked::runner()))
}

/// The URL fragment that opens a scene, from `#` on.
pub fn link(scene: &str) -> Result<String, Error> {
    at_once(calls::link(&parse(scene)?, &linked::runner()))
}

/// The scenes in anything that the page can open. `options` is a JSON object, such as `{}`.
pub fn read(bytes: &[u8], options: &str) -> Result<String, Error> {
    at_once(calls::read(bytes, &parse(options)?, &linked::runner()))
}

/// The text of a file. `kind` is `scene`, `input-json`, `input-csv`, `result-json`, `result-csv` or `svg`.
pub fn export(scene: &str, kind: &str) -> Result<String, Error> {
    at_once(calls::export(&parse(scene)?, &kind.into(), &linked::runner()))
}

/// The instructions and the scene of the exercise that `{"lab", "task", "seed"}` stands for.
pub fn exercise(order: &str) -> Result<String, Error> {
    at_once(calls::exercise(&parse(order)?, &linked::runner()))
}

/// The marks for some hand-in links, one to a line: `{"rows", "csv"}`.
pub fn mark(links: &str) -> Result<String, Error> {
    at_once(marking::mark(&links.into(), &Value::Null, GivenFiles::default(), &linked::runner()))
}

/// The marks for hand-ins of a homework sheet, which is given as its Markdown or its link.
pub fn mark_homework(links: &str, sheet: &str) -> Result<String, Error> {
    at_once(marking::mark(&links.into(), &map! { "sheet": sheet }, GivenFiles::default(), &linked::runner()))
}
