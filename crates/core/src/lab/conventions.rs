use crate::code::CodeTemplate;
use crate::draft::Schema;
use faultline_base::{Draft, Result};

/// What differs between textbooks, such as where indexes start. An input states its convention in some optional
/// fields. Where a method takes a `convention`, that is any draft, of which only those fields are read.
pub trait Conventions: Sync {
    fn fields(&self) -> &'static Schema;

    /// Lists each convention after its name in the menu.
    fn choices(&self) -> Vec<(&'static str, Draft)>;

    /// Gives a convention's conditions and presets. All conventions have the same ones, under the same names.
    fn code_template(&self, convention: &Draft) -> Result<&'static CodeTemplate>;

    /// Gives the input that makes the same moves under another convention, for which its values may have to change.
    fn translate(&self, input: &Draft, convention: &Draft) -> Draft;

    /// Gives the input with the values that it has, under another convention. It may not be valid there.
    fn adopt(&self, input: &Draft, convention: &Draft) -> Draft;
}
