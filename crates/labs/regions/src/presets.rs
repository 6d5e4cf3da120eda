//! The known ways to get the solver wrong.

use faultline_core::code::Preset;

pub static PRESETS: [Preset; 5] = [
    Preset {
        name: "bug",
        label: "Bug",
        mistake: "going through the constraints only once",
        changes: &[("again", "false")],
        watch: "Follow the points along the arrows: does each one get as far as it should?",
        explanation: &[
            ("Symptom", "A program with a dangling reference is accepted. Reorder its lines, and it may be refused."),
            (
                "Cause",
                "There is only one pass. If a lifetime grows after a constraint on it was applied, the new points are \
                 never passed on.",
            ),
        ],
    },
    Preset {
        name: "failed-fix",
        label: "Failed fix",
        mistake: "making a second pass only if there is a single constraint",
        changes: &[("again", "grew and links < 2")],
        watch: "Look at each constraint at the end: does it hold?",
        explanation: &[
            ("Why it looked right", "There is a loop now, and it does look at whether anything grew."),
            (
                "Why it is not",
                "It repeats only if there is a single constraint, which never needs a second pass. On every input it \
                 gives the bug’s answer: compare the two.",
            ),
        ],
    },
    Preset {
        name: "two-passes",
        label: "Two passes",
        mistake: "stopping after two passes",
        changes: &[("again", "grew and pass < 2")],
        watch: "Follow a point along a long chain of arrows: does it reach the far end?",
        explanation: &[
            ("Why it looked right", "It fixes the program in the bug report, and most real functions need no more."),
            ("Why it is not", "A chain that is one constraint longer needs one more pass. No fixed number is enough."),
        ],
    },
    Preset {
        name: "all-forbidden",
        label: "Conflict only at all points",
        mistake: "seeing a conflict only if every forbidden point is reached",
        changes: &[("violates", "hits > 0 and hits == forbidden")],
        watch: "Watch a lifetime that must end before two points: is its conflict reported?",
        explanation: &[
            ("Symptom", "A conflict can be missed if a lifetime must end before several points."),
            ("Cause", "It asks whether the lifetime contains all of them. One is enough for a dangling reference."),
        ],
    },
    Preset {
        name: "never-stop",
        label: "Never stop",
        mistake: "going on when nothing changes",
        changes: &[("again", "true")],
        watch: "Watch the lifetimes from pass to pass: what still changes?",
        explanation: &[
            ("Symptom", "The compiler hangs."),
            (
                "Cause",
                "The loop does not stop at the fixed point, which is reached when no lifetime grows in a whole pass.",
            ),
        ],
    },
];
