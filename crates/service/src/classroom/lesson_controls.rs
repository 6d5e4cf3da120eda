//! The controls that a page of a lesson shows beside its picture. `docs/teaching.md` has the syntax of their list.

use super::markdown::Prose;
use faultline_base::Result;
use faultline_core::draft::typed::choose;
use faultline_scene::Scene;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum LessonControl {
    InputTab,
    CodeTab,
    TestsTab,
    /// The buttons that choose between the correct code, the bug and the others.
    CodeChoice,
    FirstDifference,
    /// The buttons that switch the picture to its other views.
    Views,
    EditPicture,
    /// The sentence and the line of code of the page's first step, which otherwise appear once the reader steps on.
    Sentence,
}

/// Each control has this name in a lesson's list.
const NAMES: [(&str, LessonControl); 8] = [
    ("input", LessonControl::InputTab),
    ("code", LessonControl::CodeTab),
    ("tests", LessonControl::TestsTab),
    ("code choice", LessonControl::CodeChoice),
    ("first difference", LessonControl::FirstDifference),
    ("views", LessonControl::Views),
    ("edit picture", LessonControl::EditPicture),
    ("sentence", LessonControl::Sentence),
];

/// Reads a list such as `input, code choice`, or `none`. Case and spacing make no difference.
pub fn read_list(list: &str) -> Result<Vec<LessonControl>> {
    let mut controls = Vec::new();
    for entry in list.split([',', ';']) {
        let name = entry.to_lowercase().replace('-', " ").split_whitespace().collect::<Vec<_>>().join(" ");
        if !name.is_empty() && name != "none" {
            let index = choose(&name.into(), &NAMES.map(|(name, _)| name), "controls")?;
            controls.push(NAMES[index].1);
        }
    }
    Ok(controls)
}

/// The labels that the views had when lessons had no lists. A view that is added later does not belong here.
const RELEASED_VIEWS: [&str; 16] = [
    "Back to the heap",
    "Before 2018",
    "Build or n inserts?",
    "Count comparisons",
    "Count swaps",
    "Follow the run",
    "Memory",
    "Over time",
    "Show ids",
    "Show the graph",
    "Tidy",
    "Unfold",
    "Vary maximum",
    "Vary ratio",
    "Vary space",
    "Which way?",
];

/// Works out the list for a page that has none. Such a page shows the sentence, and the controls whose labels its text
/// contains.
pub fn named_in(body: &[Prose], scene: &Scene) -> Vec<LessonControl> {
    let paragraphs: Vec<String> = body.iter().map(Prose::plain_text).collect();
    let presets: Vec<&str> = scene.code_template().presets().map(|preset| preset.label).collect();
    let labels_of = |control| match control {
        LessonControl::InputTab => &["Input"][..],
        LessonControl::CodeTab => &["Code"],
        LessonControl::TestsTab => &["Tests", "Checks", "Result"],
        LessonControl::CodeChoice => &presets,
        LessonControl::FirstDifference => &["First difference"],
        LessonControl::Views => &RELEASED_VIEWS,
        LessonControl::EditPicture => &["Edit"],
        LessonControl::Sentence => &[],
    };
    let is_named = |label: &&str| paragraphs.iter().any(|text| has_whole_words(text, label));
    let named =
        NAMES.into_iter().map(|(_, control)| control).filter(|control| labels_of(*control).iter().any(is_named));
    named.chain([LessonControl::Sentence]).collect()
}

fn has_whole_words(text: &str, words: &str) -> bool {
    text.match_indices(words).any(|(at, _)| {
        !text[..at].ends_with(char::is_alphanumeric) && !text[at + words.len()..].starts_with(char::is_alphanumeric)
    })
}
