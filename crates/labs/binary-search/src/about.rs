//! What links, menus and Help know of this lab before it has been fetched.

use super::conditions::CODE_TEMPLATE;
use super::input::SCHEMA;
use faultline_core::lab::{About, ExampleKind, Headline, Inputs, LabHelp, Wording, example};

pub static ABOUT: About = About {
    id: "bisect",
    title: "Binary search",
    wording: Wording {
        headline: Headline {
            question: "When is it safe to stop looking?",
            subline: "Each look at the middle key halves the range that can hold the target.",
        },
        shown_names: &[],
        skipping: None,

        unfailing_checks: &[],
    },
    inputs: Inputs {
        fields: &SCHEMA,
        view_options: &[],
        conventions: None,
        changed_default: None,
        migrated_python: |_, _| None,
        schema_of: |_| &SCHEMA,
        tunable: &[],
        source: None,
        drop_outdated: |_, _, _, _| {},
    },
    code_template: &CODE_TEMPLATE,
    strategies: &[],
    examples: &[
        example(ExampleKind::Reference, "The last key", "keys=2,5,8,13,21&target=21").in_the_menu(),
        example(ExampleKind::Further, "A key that is not there", "keys=2,5,8,13,21&target=9"),
    ],
    lesson_titles: &[("bisect", "Binary search")],
    takes_python: false,
    has_trace_tables: false,
};

pub static HELP: LabHelp = LabHelp {
    intro: "In a sorted array, one look at the middle key tells which half can hold the target.",
    reality: "Libraries often keep high one past the range, and then low < high is the right test.",
    credit: None,
    typing_help: "",
    tool: None,
};

/// Each lesson's name in links, and its Markdown.
pub static LESSONS: &[(&str, &str)] = &[("bisect", include_str!("lessons/bisect.md"))];
