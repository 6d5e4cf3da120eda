//! What links, menus and Help know of this lab before it has been fetched.

use super::annotations::drop_outdated;
use super::checks;
use super::conditions::CODE_TEMPLATE;
use super::examples::EXAMPLES;
use super::files::DUMP_COMMANDS;
use super::program::execution::INTERPRETER;
use super::program::run::form::DEFAULT_EDITION;
use super::schema::{ALL_FIELDS, EDITION, PROGRAM, schema_of};
use super::strategy::Strategy;
use super::view::{BORROWS, RUN, TEST, VIEW_OPTIONS};
use faultline_core::lab::{About, Headline, Inputs, LabHelp, Running, SourceInput, ToolHelp, Wording};
use faultline_rust::edition::Edition;

pub static ABOUT: About = About {
    id: "regions",
    title: "Rust lifetimes",
    wording: Wording {
        headline: Headline {
            question: "How long must this borrow last?",
            subline: "Lifetimes grow until every constraint holds. Then the compiler looks for a conflict.",
        },
        shown_names: &[
            (checks::CONSTRAINTS_HOLD, "Every constraint holds"),
            (checks::OWN_POINTS, "Every lifetime keeps the points that it starts with"),
            (checks::NOTHING_UNFOUNDED, "No lifetime is longer than it has to be"),
            (checks::VERDICTS, "The reported conflicts match the lifetimes"),
            ("collapse", "cycles"),
            ("sweep", "one pass"),
            ("report", "conflicts"),
            ("components", "components (like rustc)"),
        ],
        skipping: None,
        // Conditions only choose when to stop and what to report. They neither add a point nor take one away, so no
        // code can break these checks.
        unfailing_checks: &[checks::OWN_POINTS, checks::NOTHING_UNFOUNDED],
    },
    inputs: Inputs {
        fields: &ALL_FIELDS,
        view_options: &VIEW_OPTIONS,
        conventions: None,
        changed_default: Some(&DEFAULT_EDITION),
        migrated_python: |_, _| None,
        schema_of,
        tunable: &[],
        drop_outdated,
        source: Some(&SourceInput {
            field: &PROGRAM,
            edition: &EDITION,
            editions: &[Edition::Rust2024.year(), Edition::Rust2021.year()],
            plain_label: "Constraint graph",
            borrows: &BORROWS,
            running: Running { interpreter: INTERPRETER, switch: &RUN, test: &TEST },
            subset: (
                "Which Rust?",
                "The checker takes the Rust of a first course: structs, enums, generics, traits, closures, modules, tests, threads, and the library \
             that the Rust book uses. For unsafe, async, macros of your own or outside crates, open a dump from rustc; Help \
             says how.",
            ),
        }),
    },
    code_template: &CODE_TEMPLATE,
    strategies: &Strategy::NAMES,
    examples: &EXAMPLES,
    lesson_titles: &[
        ("ownership", "Ownership and moves"),
        ("borrowing", "What is a borrow?"),
        ("named-lifetimes", "What does 'a mean?"),
        ("rustc-errors", "Reading rustc’s errors"),
        ("regions", "Inside a borrow checker"),
    ],
    takes_python: true,
    has_trace_tables: false,
};

pub static HELP: LabHelp = LabHelp {
    intro: "To Rust’s borrow checker, a lifetime (or region) is the set of program points at which a reference \
            must be valid. Lifetimes grow until every constraint holds. If a borrow then lasts past the end of its \
            value, that is a conflict, and the program is refused.",
    reality: "rustc, the Rust compiler, does not loop over its constraints: it merges each cycle and applies each \
              constraint once, as the components strategy does. It has no “must end before” list, but checks each \
              borrow against the solved lifetimes afterwards. It also checks moves, types, and accesses to \
              borrowed values, so it may refuse a program whose graph has no conflict. A typed program gets those checks here too.",
    credit: Some("FA-43076"),
    typing_help: "Type one statement a line: 'a: 'b (outlives), 'a = 'b, 'a live at 1 2, 'a from the caller 3, or 'a \
              must end before 4. Points may be a range, such as 3-5.",
    tool: Some(ToolHelp { makes: "a rustc dump", commands: DUMP_COMMANDS, file: "mir_dump/*.nll.0.mir", sample: None }),
};

/// Each lesson's name in links, and its Markdown.
pub static LESSONS: &[(&str, &str)] = &[
    ("ownership", include_str!("lessons/ownership.md")),
    ("borrowing", include_str!("lessons/borrowing.md")),
    ("named-lifetimes", include_str!("lessons/named-lifetimes.md")),
    ("rustc-errors", include_str!("lessons/rustc-errors.md")),
    ("regions", include_str!("lessons/regions.md")),
];
