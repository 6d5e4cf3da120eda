use crate::draft::Form;
use crate::rules::Rulebook;
use faultline_base::{Draft, Result};

/// What differs between textbooks, such as where indexes start. An input states its convention in some optional
/// fields. Where a function takes a `convention`, that is any draft, of which only those fields are read.
pub struct Conventions {
    pub fields: &'static Form,
    /// Each convention, after its name in the menu.
    pub choices: fn() -> Vec<(&'static str, Draft)>,
    /// The rulebooks of all conventions have the same conditions and presets, under the same names.
    pub rulebook: fn(convention: &Draft) -> Result<&'static Rulebook>,
    /// The input that makes the same moves under another convention, for which its values may have to change.
    pub translate: fn(&Draft, convention: &Draft) -> Draft,
    /// The input with the values that it has, under another convention. It may not be valid there.
    pub adopt: fn(&Draft, convention: &Draft) -> Draft,
}
