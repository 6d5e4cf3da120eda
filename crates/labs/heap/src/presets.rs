//! The known ways to get a heap wrong. Each has the same name in every convention.

use super::order::Order;
use faultline_core::code::Preset;

pub const fn presets(order: Order, base: usize) -> [Preset; 10] {
    [
        Preset {
            name: "bug",
            label: "Bug",
            mistake: "always sifting down, even when the element belongs above its parent",
            changes: &[("up", "false")],
            watch: "Watch the element that fills the hole: does it end up in order with its parent?",
            explanation: &[
                (
                    "Symptom",
                    "Rarely, after one timer is cancelled, another fires late. libuv and Node.js both shipped this.",
                ),
                (
                    "Cause",
                    "The code was copied from extract, which only sifts down. But the last element can come from another \
                 subtree, and belong above its new parent.",
                ),
            ],
        },
        Preset {
            name: "failed-fix",
            label: "Failed fix",
            mistake: "always sifting up, even when the element belongs below a child",
            changes: &[("up", "true")],
            watch: "Watch the element that fills the hole: does it end up in order with its children?",
            explanation: &[
                ("Why it looked right", "In the failing test the element had to sift up, and now it does."),
                (
                    "Why it is not",
                    "It always sifts up, but many elements have to sift down. Only a comparison with the parent tells \
                 which way to go.",
                ),
            ],
        },
        Preset {
            name: "swap-once",
            label: "Swap up once",
            mistake: "stopping after one swap on the way up",
            changes: match order {
                Order::Min => &[("rise", "swaps < 1 and key < parent_key")],
                Order::Max => &[("rise", "swaps < 1 and key > parent_key")],
            },
            watch: "Watch an element that has a long way up to go: does it get there?",
            explanation: &[
                ("Why it looked right", "It is right for every delete from a heap of up to 11 elements."),
                (
                    "Why it is not",
                    "From 12 elements on, the last one can belong above its new grandparent too. Sifting up needs a \
                 loop, not a single swap.",
                ),
            ],
        },
        Preset {
            name: "half-parent",
            label: ["Parent is i // 2", "Parent is (i - 1) // 2"][base],
            mistake: "finding the parent with the formula for the other first index",
            changes: match base {
                0 => &[("parent", "i // 2")],
                _ => &[("parent", "(i - 1) // 2")],
            },
            watch: "Watch which two elements are compared: does a line of the tree join them?",
            explanation: match base {
                0 => &[
                    ("Why it looked right", "Textbooks that count indexes from 1 use this formula."),
                    (
                        "Why it is not",
                        "With indexes from 0, it works only for left children. A right child is compared with the wrong \
                 element.",
                    ),
                ],
                _ => &[
                    ("Why it looked right", "Libraries that count indexes from 0 use this formula."),
                    (
                        "Why it is not",
                        "With indexes from 1, it works only for right children. A left child is compared with the wrong \
                 element, or with none.",
                    ),
                ],
            },
        },
        Preset {
            name: "left-child",
            label: "Always the left child",
            mistake: "always taking the left child",
            changes: &[("right", "false")],
            watch: "Watch the child that moves up: is it in order with its new children?",
            explanation: &[
                ("Symptom", "After sifting down, a parent is out of order with its right child."),
                (
                    "Cause",
                    "The child that moves up becomes its sibling’s parent, so it has to be the one that belongs on top.",
                ),
            ],
        },
        Preset {
            name: "no-root-guard",
            label: "No check for the root",
            mistake: "looking for a parent of the root",
            changes: match order {
                Order::Min => &[("up", "key < parent_key")],
                Order::Max => &[("up", "key > parent_key")],
            },
            watch: "Delete the element at the top, and watch how far the run gets.",
            explanation: &[
                ("Symptom", "Deleting the root crashes the program."),
                ("Cause", "The root has no parent, so there is no parent’s key to read."),
            ],
        },
        Preset {
            name: "sink-on-ties",
            label: "Swap equal keys",
            mistake: "swapping equal keys",
            changes: match order {
                Order::Min => &[("sink", "child_key <= key")],
                Order::Max => &[("sink", "child_key >= key")],
            },
            watch: "Watch elements with equal keys, and count the swaps.",
            explanation: &[
                ("Symptom", "Elements with equal keys end up at other indexes than with the correct code."),
                (
                    "Is it wrong?",
                    "No. The heap is different but valid, so no check breaks. The code only makes swaps that it does not \
                 need.",
                ),
            ],
        },
        Preset {
            name: "build-swaps-once",
            label: "Build swaps once",
            mistake: "stopping each sift of a build after one swap",
            changes: &[("deeper", "false")],
            watch: "Watch an element that has just moved down: is it in order with its new children?",
            explanation: &[
                ("Why it looked right", "After one swap, the parent is in order with both of its children."),
                (
                    "Why it is not",
                    "The element that went down now heads a subtree of its own, and may be out of order there too. It \
                 has to sift all the way down.",
                ),
            ],
        },
        Preset {
            name: "build-skips-a-parent",
            label: "Build skips a parent",
            mistake: "starting a build after the last parent",
            changes: match base {
                0 => &[("first", "(size - 1) // 2 - 1")],
                _ => &[("first", "(size - 1) // 2")],
            },
            watch: "Watch where the build starts: does any element after that one have a child?",
            explanation: &[
                ("Why it looked right", "It is right for every array with an odd number of elements."),
                (
                    "Why it is not",
                    "With an even number, the last parent has only a left child, and never gets its turn.",
                ),
            ],
        },
        Preset {
            name: "sort-stops-early",
            label: "Sort stops early",
            mistake: "ending a sort with two elements left",
            changes: &[("more", "size > 2")],
            watch: "Watch the start of the array when the sort ends.",
            explanation: &[
                (
                    "Why it looked right",
                    "The two elements that are left in the heap are in order, so they seem to need nothing more.",
                ),
                (
                    "Why it is not",
                    "Heap order is the reverse of the order that the sort makes. So those two still have to swap.",
                ),
            ],
        },
    ]
}
