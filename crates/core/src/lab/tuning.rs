//! The settings of an input that get more than a text field.

use crate::draft::Field;
use faultline_base::Draft;

/// For a whole number from 0 up. Its text field also takes values past its end.
pub struct Slider {
    pub field: &'static Field,
    pub name: &'static str,
    /// Its highest value. It must not depend on the field itself, or the slider would move under the hand.
    pub reach: fn(&Draft) -> u64,
    /// A value with its unit.
    pub shown: fn(u64) -> String,
    /// How a real system is given that value.
    pub flag: fn(u64) -> String,
}

/// For a field that holds one of a few words. Its help stands under the menu while the default is not chosen.
pub struct Choice {
    pub field: &'static Field,
    /// Each word with its label. The first is the default, which holds if the field is left out.
    pub options: &'static [(&'static str, &'static str)],
}
