//! What links, menus and Help know of this lab before it has been fetched.

use super::checks;
use super::conditions::CODE_TEMPLATES;
use super::examples::EXAMPLES;
use super::schema::{FIELDS, schema_of};
use super::translation::HeapConventions;
use super::view::VIEW_OPTIONS;
use crate::python::migrated_python;
use faultline_core::lab::{About, Headline, Inputs, LabHelp, Wording};

pub static ABOUT: About = About {
    id: "heap",
    title: "Binary heaps",
    wording: Wording {
        headline: Headline {
            question: "After a delete, is the repair up or down?",
            subline: "The last element fills the hole. It may be too small for that place, or too large.",
        },
        shown_names: &[
            (checks::ORDER[0], "No parent is larger than its child"),
            (checks::ORDER[1], "No parent is smaller than its child"),
            (checks::CONTENTS, "Only the deleted element is gone"),
            (checks::SCRIPT_CONTENTS, "Only deleted and extracted elements are gone"),
            (checks::STORED_INDEXES, "The heap knows the index of every element"),
            (checks::EXTRACTS[0], "Every extract takes the smallest key"),
            (checks::EXTRACTS[1], "Every extract takes the largest key"),
            ("decide", "choose"),
            ("repair", "sift"),
            ("push", "insert"),
            ("pop", "extract"),
            ("erase", "delete"),
            ("update", "change key"),
        ],
        skipping: None,
        // Conditions only choose swaps. A swap loses no element and updates the stored index of both, so no code can
        // break these checks.
        unfailing_checks: &[checks::CONTENTS, checks::SCRIPT_CONTENTS, checks::STORED_INDEXES],
    },
    inputs: Inputs {
        fields: &FIELDS,
        view_options: &VIEW_OPTIONS,
        conventions: Some(&HeapConventions),
        changed_default: None,
        migrated_python,
        schema_of,
        tunable: &[],
        source: None,
        drop_outdated: |_, _, _, _| {},
    },
    code_template: &CODE_TEMPLATES[0][0],
    strategies: &[],
    examples: &EXAMPLES,
    lesson_titles: &[
        ("priority-queue", "What is a heap?"),
        ("sorted-array", "Why a heap, and not a sorted array?"),
        ("heap", "Deleting from a heap"),
        ("heapsort", "Heapsort, as in the textbook"),
    ],
    takes_python: true,
    has_trace_tables: true,
};

pub static HELP: LabHelp = LabHelp {
    intro: "A heap is a tree, stored in an array. A min-heap keeps its smallest key on top, and a max-heap its \
            largest. When an element is deleted, the last element fills the hole. It then sifts up or down: it \
            swaps with a parent or a child until it is in order.",
    reality: "Java’s PriorityQueue ends with the same array, though it tries to sift down first, and sifts up if \
              nothing moved. Of two equal children, Java, Go and libuv take the left one, while libevent and Linux \
              take the right. Many libraries shift elements into the hole rather than swapping them.",
    credit: Some("FA-40811"),
    typing_help: "Type a heap as its keys, such as 1 4 2 or A D B. Under it, type one operation a line, such as \
              insert 3, extract, delete 4, delete index 2, replace 5, build or sort. You can also paste a sentence from an exercise, or write P R I O *, where each letter is inserted and each * extracts. \
              For a textbook’s heap, add order = max and base = 1.",
    tool: None,
};

/// Each lesson's name in links, and its Markdown.
pub static LESSONS: &[(&str, &str)] = &[
    ("priority-queue", include_str!("lessons/priority-queue.md")),
    ("sorted-array", include_str!("lessons/sorted-array.md")),
    ("heap", include_str!("lessons/heap.md")),
    ("heapsort", include_str!("lessons/heapsort.md")),
];
