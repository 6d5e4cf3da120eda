//! The known ways to get the collector wrong.

use faultline_core::code::Preset;

pub static PRESETS: [Preset; 9] = [
    Preset {
        name: "bug",
        label: "Bug",
        mistake: "promoting only the objects that are older than the threshold",
        changes: &[("promote", "age > threshold")],
        watch: "Follow each object: does every one end up in a space?",
        explanation: &[
            ("Symptom", "An object that the program still uses is gone after a collection."),
            (
                "Cause",
                "One loop promotes the objects above the threshold, and the other keeps those below it. Neither copies \
                 an object whose age equals the threshold.",
            ),
        ],
    },
    Preset {
        name: "failed-fix",
        label: "Failed fix",
        mistake: "promoting objects one age before the threshold",
        changes: &[("promote", "age >= threshold - 1")],
        watch: "Follow each object: does any end up in two places?",
        explanation: &[
            ("Why it looked right", "The bug was off by one, and after this change no object is lost."),
            (
                "Why it is not",
                "It moves the boundary by two. Both loops now take the age just below the threshold, so those objects are copied twice.",
            ),
        ],
    },
    Preset {
        name: "one-age",
        label: "One age alone",
        mistake: "comparing one age alone with the desired size, in place of the running total",
        changes: &[("crossed", "bytes > desired")],
        watch: "Watch the running total pass the desired size: where does the threshold end up?",
        explanation: &[
            ("Why it looked right", "A JVM textbook taught that one age alone must exceed the desired size."),
            (
                "Why it is not",
                "Ages that are each small can fill the space together. The threshold then stays at its maximum.",
            ),
        ],
    },
    Preset {
        name: "older-ages",
        label: "This age and older",
        mistake: "adding up the older ages, in place of the younger ones",
        changes: &[("crossed", "older > desired")],
        watch: "Watch the running total: has it passed the desired size when the threshold is set?",
        explanation: &[
            ("Why it looked right", "A guide corrected “one age alone” by adding up several ages."),
            (
                "Why it is not",
                "It adds up the ages from the wrong end. That sum is largest at age 1, so the threshold is either 1 or \
                 the maximum.",
            ),
        ],
    },
    Preset {
        name: "at-target",
        label: "Stop at the desired size",
        mistake: "stopping at a total that only equals the desired size",
        changes: &[("crossed", "total >= desired")],
        watch: "Watch the threshold when the running total comes close to the desired size.",
        explanation: &[
            ("Symptom", "Now and then the threshold is too low, and objects are promoted too early."),
            ("Cause", "A total exactly at the desired size is still within it, but >= counts it as too much."),
        ],
    },
    Preset {
        name: "divide-first",
        label: "Divide first",
        mistake: "dividing by 100 before multiplying by the ratio",
        changes: &[("desired", "capacity // 100 * ratio")],
        watch: "Try a survivor space of 150 bytes, and watch the line of the desired size.",
        explanation: &[
            ("Why it looked right", "It is the same formula on paper, and it avoids a very large product."),
            ("Why it is not", "The division rounds down before the multiplication: half of 150 comes out as 50."),
        ],
    },
    Preset {
        name: "strict-fit",
        label: "No exact fit",
        mistake: "turning away an object that fits exactly",
        changes: &[("fits", "used + size < capacity")],
        watch: "Watch the objects that overflow: was there really no room for them?",
        explanation: &[
            ("Symptom", "An object is promoted although there is just room for it."),
            ("Cause", "With < the last byte of the survivor space can never be used."),
        ],
    },
    Preset {
        name: "no-barrier",
        label: "No write barrier",
        mistake: "forgetting the pointers from old objects to young ones",
        changes: &[("barrier", "false")],
        watch: "Follow a young object that only an old one points at: does it survive?",
        explanation: &[
            ("Symptom", "An old object points at freed memory, and the program crashes when it follows that pointer."),
            (
                "Cause",
                "A minor collection does not go through the old generation. Without the remembered set, it never \
                 learns that an old object still needs a young one.",
            ),
        ],
    },
    Preset {
        name: "no-forwarding",
        label: "No forwarding",
        mistake: "copying an object again at each pointer to it",
        changes: &[("forwarded", "false")],
        watch: "Follow an object that two pointers lead to: how many copies does it get?",
        explanation: &[
            ("Symptom", "A shared object becomes two separate ones, and a collection that meets a cycle never ends."),
            (
                "Cause",
                "The collector ignores the forwarding pointer at the object’s old address, so it cannot tell that it \
                 has copied the object before.",
            ),
        ],
    },
];
