//! A binary heap. Invariant: no key belongs above that of its parent, which is in slot `(i - 1) / 2`.
//!
//! `Heap` records each move, and puts each comparison to the rules, which know the order. Any of them may halt the run.

use super::instance::Node;
use super::moves::Heap;
use faultline_base::OrHalt;

/// O(log n).
pub fn push(heap: &mut Heap, node: Node) -> OrHalt {
    let i = heap.append(node)?;
    sift_up(heap, i)
}

/// Takes out the element in slot `i`; a pop is `erase(heap, 0)`. O(log n).
pub fn erase(heap: &mut Heap, i: usize) -> OrHalt {
    let removed = heap.take(i)?;
    if i == heap.len() - 1 {
        return heap.drop_last_slot();
    }
    heap.move_last_to(i)?;
    repair(heap, i, removed.key)
}

/// O(log n).
pub fn update(heap: &mut Heap, i: usize, key: f64) -> OrHalt {
    let old_key = heap.set_key(i, key)?;
    repair(heap, i, old_key)
}

/// Floyd's method, which leaves a valid heap as it is. O(n).
pub fn build(heap: &mut Heap) -> OrHalt {
    for i in (0..heap.count_parents()?).rev() {
        heap.turn_to(i)?;
        sift_down(heap, i)?;
    }
    Ok(())
}

/// Heapsort, of an array that is a heap already. O(n log n).
pub fn sort(heap: &mut Heap) -> OrHalt {
    heap.begin_sort();
    while heap.has_more_to_sort()? {
        heap.retire_root()?;
        sift_down(heap, 0)?;
    }
    Ok(())
}

/// Restores the invariant after slot `i` has got a new key.
fn repair(heap: &mut Heap, i: usize, old_key: f64) -> OrHalt {
    if heap.should_go_up(i, old_key)? { sift_up(heap, i) } else { sift_down(heap, i) }
}

pub fn sift_up(heap: &mut Heap, mut i: usize) -> OrHalt {
    while heap.has_parent(i)? && heap.belongs_above_parent(i)? {
        i = heap.swap_with_parent(i)?;
    }
    Ok(())
}

pub fn sift_down(heap: &mut Heap, mut i: usize) -> OrHalt {
    while heap.has_child(i)? {
        let child = heap.choose_child(i)?;
        if !heap.belongs_below_child(i, child)? {
            break;
        }
        i = heap.swap_with_child(i, child)?;
    }
    Ok(())
}
