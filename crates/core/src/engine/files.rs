//! What the page shows of a lab's own kinds of file. Reading them is left to `Importers`.

use crate::picture::{Drawing, Viewport};
use crate::rules::CompiledRules;
use faultline_base::{Draft, Value};

pub struct OwnFiles {
    /// The tool whose output the lab reads.
    pub tool: Option<ToolHelp>,
    pub log: Option<&'static LogViewer>,
    /// The label of the button that adds a further file to an input with this view, if one can be added.
    pub attachment_label: fn(&Value) -> Option<&'static str>,
}

impl OwnFiles {
    pub const NONE: Self = Self { tool: None, log: None, attachment_label: |_| None };
}

pub struct ToolHelp {
    /// What it makes, with the article: "a compiler's dump".
    pub makes: &'static str,
    /// One for each kind of shell that needs its own.
    pub commands: &'static [&'static str],
    /// The file that the command writes.
    pub file: &'static str,
    pub sample: Option<Sample>,
}

/// A program to try a tool on. The site serves it.
pub struct Sample {
    pub file: &'static str,
    /// The rest of a sentence that starts with the file's name.
    pub about: &'static str,
    pub command: &'static str,
}

/// One of the inputs that a file holds.
#[derive(Clone)]
pub struct Part {
    pub label: String,
    pub input: Draft,
    pub view: Value,
    /// What the real system did with it.
    pub recorded: Value,
}

/// Shows a log as a whole: a file in which a real system recorded one figure for each of many inputs.
pub struct LogViewer {
    /// Who wrote the log, with the article.
    pub system: &'static str,
    /// What one part of it is called.
    pub noun: &'static str,
    /// What the one figure is called.
    pub figure: &'static str,
    /// The figure in a part's `recorded`. With none, the file is no log.
    pub recorded_figure: fn(&Value) -> Option<f64>,
    /// The same figure as some rules give it.
    pub modelled_figure: fn(&Draft, &CompiledRules) -> Option<f64>,
    /// The page opens on the first part of which this is true.
    pub is_worth_seeing: fn(&Draft) -> bool,
    pub setting: LogSetting,
    /// Draws the whole log, given each part's modelled figure.
    pub draw: fn(&[Part], &[Option<f64>], Viewport) -> Drawing,
    /// The one sentence about the whole log that its reader came for.
    pub finding: fn(&[Part]) -> String,
    pub what_if: WhatIf,
}

/// Makes one input of a whole log, on which other settings can be tried.
pub struct WhatIf {
    /// That of its button.
    pub label: &'static str,
    /// None if the log has too little to go by. It is also given `Imported::about_the_whole`.
    pub estimate: fn(&[Part], &Value) -> Option<Part>,
    /// If a scene's `recorded` is that of an estimate: what the user should know of it.
    pub caveat: fn(&Value) -> Option<&'static str>,
}

/// A setting of the real system that its log does not state, so that it was assumed.
pub struct LogSetting {
    pub label: &'static str,
    pub help: &'static str,
    pub assumed: u64,
    pub range: std::ops::RangeInclusive<u64>,
    /// Corrects a part's input for another value of the setting.
    pub apply: fn(&mut Draft, u64),
}
