//! What the page shows of a real system's log. Reading the file is left to `Importing`.

use crate::code::CompiledCode;
use crate::picture::{Drawing, Viewport};
use faultline_base::RealFigures;
use faultline_base::ViewOptions;
use faultline_base::{Draft, Value};
use std::ops::RangeInclusive;

/// One of the inputs that a file holds.
#[derive(Clone)]
pub struct FilePart {
    pub label: String,
    pub input: Draft,
    pub view: ViewOptions,
    /// What the real system did with this input.
    pub recorded: RealFigures,
}

/// Shows a log as a whole. A log is a file in which a real system recorded one figure for each of many inputs.
pub trait LogViewer: Sync {
    fn wording(&self) -> &'static LogWording;

    fn setting(&self) -> &'static LogSetting;

    /// Corrects a part's input for another value of the setting.
    fn apply_setting(&self, input: &mut Draft, value: u64);

    /// Finds the figure in a part's `recorded`. If a part has none, the file is no log.
    fn recorded_figure(&self, recorded: &RealFigures) -> Option<f64>;

    /// Works the same figure out by running this code on the input.
    fn modelled_figure(&self, input: &Draft, code: &CompiledCode) -> Option<f64>;

    /// The page opens on the first part of which this is true.
    fn is_worth_seeing(&self, input: &Draft) -> bool;

    /// Draws the whole log, given each part's modelled figure.
    fn draw(&self, parts: &[FilePart], modelled: &[Option<f64>], viewport: Viewport) -> Drawing;

    /// Gives a log that a user who has none can open.
    fn sample(&self) -> &'static str;

    /// Says in a few words what the log shows about the user's program.
    fn headline(&self, parts: &[FilePart]) -> &'static str;

    /// Gives the one sentence about the whole log that its reader came for.
    fn finding(&self, parts: &[FilePart]) -> String;

    /// Makes one input of the whole log, on which other settings can be tried. Returns None if the log has too little
    /// to go by. `about_the_whole` comes from `Imported`.
    fn estimate(&self, parts: &[FilePart], about_the_whole: &Value) -> Option<FilePart>;

    /// If these recorded figures belong to an estimate, says what the user should know about it.
    fn caveat(&self, recorded: &RealFigures) -> Option<&'static str>;
}

/// The words that the page's sentences about a log are put together from.
pub struct LogWording {
    /// The system that wrote the log, with the article.
    pub system: &'static str,
    /// What one part of the log is called.
    pub noun: &'static str,
    /// What the recorded figure is called.
    pub figure: &'static str,
    /// The label of the button that opens the estimate.
    pub estimate_label: &'static str,
}

/// A setting of the real system that its log does not state, so that a value had to be assumed.
pub struct LogSetting {
    pub label: &'static str,
    pub help: &'static str,
    pub assumed: u64,
    pub range: RangeInclusive<u64>,
}
