//! The settings of an input that get more than a text field.

use crate::draft::Field;
use faultline_base::Draft;

/// A slider for a field that holds a whole number from 0 up. The text field beside it also takes values past its end.
pub struct Slider {
    pub field: &'static Field,
    pub name: &'static str,
    /// Gives the slider's highest value. That must not depend on the field itself, or the slider would move under the
    /// hand.
    pub reach: fn(&Draft) -> u64,
    /// Writes a value with its unit.
    pub shown: fn(u64) -> String,
    /// Writes the option that gives a real system this value.
    pub flag: fn(u64) -> String,
    /// Tells whether the slider is shown for this input before the user has asked for all settings.
    pub is_essential: fn(&Draft) -> bool,
}

/// A menu for a field that holds one of a few words.
pub struct Choice {
    pub field: &'static Field,
    /// Each word with its label. The first is the default, which holds if the field is left out.
    pub options: &'static [(&'static str, &'static str)],
}
