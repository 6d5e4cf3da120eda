//! What the algorithm does in one step.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    Push {
        slot: u32,
    },
    Update {
        slot: u32,
    },
    Take {
        slot: u32,
    },
    /// The slot that was emptied was the last.
    WasLast,
    Fill {
        slot: u32,
    },
    /// A build begins, and will go through so many slots.
    Build {
        parents: u32,
    },
    /// It is this slot's turn in a build.
    Turn {
        slot: u32,
    },
    /// After a swap in a build: whether the sift goes on.
    Deeper {
        slot: u32,
        swaps: u32,
        goes_on: bool,
    },
    /// In a sort, the root swaps with the last element and leaves the heap.
    Retire,
    /// A sort ends, with so many elements still in the heap.
    Sorted {
        left: u32,
    },
    Direction {
        slot: u32,
        up: bool,
    },
    CompareWithParent {
        slot: u32,
        swaps: u32,
        will_swap: bool,
    },
    AtRoot,
    PickChild {
        slot: u32,
        right: bool,
    },
    CompareWithChild {
        slot: u32,
        child: u32,
        swaps: u32,
        will_swap: bool,
    },
    AtLeaf {
        slot: u32,
    },
    Swap {
        from: u32,
        to: u32,
        up: bool,
    },
    Done,
}
