//! The events that a run records, one for each step. Their indexes count from 0.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    Insert {
        index: u32,
    },
    ChangeKey {
        index: u32,
    },
    /// The element at this index is removed, which leaves a hole.
    Remove {
        index: u32,
    },
    /// The hole was at the last index, so the array just gets shorter.
    WasLast,
    /// The last element fills the hole at this index.
    Fill {
        index: u32,
    },
    /// The root is extracted, and a new element takes its place. A push-pop has first compared the two.
    Replace {
        was_compared: bool,
    },
    /// The new element of a push-pop is extracted at once, and the heap stays as it is.
    HandBack {
        was_compared: bool,
    },
    /// A build begins, and will sift down this many elements.
    Build {
        parents: u32,
    },
    /// A build comes to the parent at this index.
    Turn {
        index: u32,
    },
    /// After a swap in a build, the code decides whether the sift goes on.
    Deeper {
        index: u32,
        swaps: u32,
        goes_on: bool,
    },
    /// In a sort, the root swaps with the last element and leaves the heap.
    SwapOutRoot,
    /// A sort ends, with `left` elements still in the heap.
    Sorted {
        left: u32,
    },
    /// The code chooses whether the element at this index sifts up or down.
    Direction {
        index: u32,
        up: bool,
    },
    CompareWithParent {
        index: u32,
        swaps: u32,
        will_swap: bool,
    },
    AtRoot,
    PickChild {
        index: u32,
        right: bool,
    },
    CompareWithChild {
        index: u32,
        child: u32,
        swaps: u32,
        will_swap: bool,
    },
    AtLeaf {
        index: u32,
    },
    Swap {
        from: u32,
        to: u32,
        up: bool,
    },
    Done,
}
