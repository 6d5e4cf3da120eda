use super::editor::Tool;
use super::questions::Questions;

/// A lab's lessons, and what its exercises and homework are made from.
///
/// Hand-ins are marked by making their exercise again, so once a lab is released its generators and presets here
/// must not change.
pub struct Teaching {
    /// Each lesson's name in links, and its Markdown, in the order in which they are read.
    pub lessons: &'static [(&'static str, &'static str)],
    /// An exercise tries these in turn until an input suits it.
    pub generators: &'static [&'static Tool],
    /// The wrong presets that an exercise may be about: `bug`, `failed-fix`, then any others.
    pub presets: &'static [&'static str],
    pub questions: &'static Questions,
}
