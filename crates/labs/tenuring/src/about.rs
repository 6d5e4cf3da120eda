//! What links, menus and Help know of this lab before it has been fetched.

use super::breaches::{CHECKS, RIGHT_SPACE, RIGHT_THRESHOLD};
use super::conditions::CODE_TEMPLATE;
use super::examples::EXAMPLES;
use super::schema::{CAPACITY, DEFAULT_TIMING, FIELDS, MAX_THRESHOLD, RATIO, schema_of};
use super::tools::drop_outdated;
use super::view::VIEW_OPTIONS;
use super::workload::COLLECTION_PHASE;
use faultline_core::lab::{About, Headline, Inputs, LabHelp, SampleProgram, ToolHelp, Wording};

pub static ABOUT: About = About {
    id: "tenuring",
    title: "Generational GC",
    wording: Wording {
        headline: Headline {
            question: "At what age should an object count as old?",
            subline: "Promoted too late, it is copied again and again. Promoted too early, it dies in the old generation.",
        },
        shown_names: &[
            (CHECKS[RIGHT_THRESHOLD], "The threshold is correct"),
            (CHECKS[RIGHT_SPACE], "Old objects are promoted, and young ones stay if they fit"),
            ("place", "copy"),
        ],
        skipping: Some((COLLECTION_PHASE, "Skip to the next collection")),

        unfailing_checks: &[],
    },
    inputs: Inputs {
        fields: &FIELDS,
        view_options: &VIEW_OPTIONS,
        conventions: None,
        changed_default: Some(&DEFAULT_TIMING),
        migrated_python: |_, _| None,
        schema_of,
        tunable: &[&CAPACITY, &RATIO, &MAX_THRESHOLD],
        source: None,
        drop_outdated,
    },
    code_template: &CODE_TEMPLATE,
    strategies: &[],
    examples: &EXAMPLES,
    lesson_titles: &[
        ("garbage", "What is garbage?"),
        ("generations", "Why does memory have generations?"),
        ("write-barrier", "The write barrier"),
        ("tenuring", "When is an object old?"),
        ("gc-log", "Reading a real GC log"),
    ],
    takes_python: true,
    has_trace_tables: false,
};

pub static HELP: LabHelp = LabHelp {
    intro: "A generational garbage collector copies young objects each time they survive a collection. To save \
            that work, it promotes those that reach a certain age: it moves them to the old generation, which is \
            seldom collected. That age is the tenuring threshold.",
    reality: "A program’s generational collector follows the Serial collector of HotSpot, the usual Java virtual machine, \
              but its objects have no headers. With HotSpot’s timing, a run over time follows it too. The simplified \
              timing, like a single list of survivors, uses each threshold one collection earlier. A run over time and a list have no pointers, so they copy \
              the youngest first, and other objects may overflow than in HotSpot. HotSpot’s ages \
              stop at 15, and now and then a full collection frees the old generation. Of Java’s collectors, G1 \
              resizes the survivor space at each pause; Parallel, ZGC and Shenandoah use other formulas.",
    credit: Some("FA-90626"),
    typing_help: "A program for the collector has lines such as “a = new Node(20)”, “a.next = b”, “b = null”, “gc”, “full gc” \
                  and “repeat 3 { … }”. A graph such as “roots: A” with “A -> B, C” becomes a program.",
    tool: Some(ToolHelp {
        makes: "a HotSpot GC log",
        commands: &["java \"-Xlog:gc,gc+age=trace:file=gc.log\" Main"],
        file: "gc.log",
        sample: Some(SampleProgram {
            file: "Cache.java",
            about: "is a small program whose tenuring threshold moves. Save it, and run it with Java 11 or later:",
            command: "java -Xmx64m -XX:+UseSerialGC \"-Xlog:gc,gc+age=trace:file=gc.log\" Cache.java",
        }),
    }),
};

/// Each lesson's name in links, and its Markdown.
pub static LESSONS: &[(&str, &str)] = &[
    ("garbage", include_str!("lessons/garbage.md")),
    ("generations", include_str!("lessons/generations.md")),
    ("write-barrier", include_str!("lessons/write-barrier.md")),
    ("tenuring", include_str!("lessons/tenuring.md")),
    ("gc-log", include_str!("lessons/gc-log.md")),
];
