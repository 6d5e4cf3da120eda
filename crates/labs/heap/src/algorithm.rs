//! A binary heap. Invariant: no key belongs above that of its parent, which is at index `(i - 1) / 2`.
//!
//! `Heap` records each move, and leaves each comparison to the chosen code, which knows whether this is a min-heap or a
//! max-heap. Any move or comparison may halt the run.

use super::instance::Node;
use super::moves::Heap;
use faultline_base::OrHalt;

/// Adds an element to the heap, in O(log n).
pub fn insert(heap: &mut Heap, node: Node) -> OrHalt {
    let i = heap.append(node)?;
    sift_up(heap, i)
}

/// Removes the element at index `i`, in O(log n). An extract is `delete(heap, 0)`.
pub fn delete(heap: &mut Heap, i: usize) -> OrHalt {
    let removed = heap.remove(i)?;
    if i == heap.len() - 1 {
        return heap.drop_hole_at_end();
    }
    heap.move_last_to(i)?;
    sift(heap, i, removed.key)
}

/// Gives the element at index `i` a new key, in O(log n).
pub fn change_key(heap: &mut Heap, i: usize, key: f64) -> OrHalt {
    let old_key = heap.set_key(i, key)?;
    sift(heap, i, old_key)
}

/// Extracts the root and adds an element, in one sift of O(log n).
pub fn replace(heap: &mut Heap, node: Node) -> OrHalt {
    heap.replace_root(node, false)?;
    sift_down(heap, 0)
}

/// Adds an element and then extracts the root, in O(log n). An element that would become the root never goes in.
pub fn push_pop(heap: &mut Heap, node: Node) -> OrHalt {
    if !heap.has_root_above(node) {
        return heap.hand_back(node);
    }
    heap.replace_root(node, true)?;
    sift_down(heap, 0)
}

/// Makes a heap of any array by Floyd's method, in O(n). A valid heap stays as it is.
pub fn build(heap: &mut Heap) -> OrHalt {
    for i in (0..heap.count_parents()?).rev() {
        heap.turn_to(i)?;
        sift_down(heap, i)?;
    }
    Ok(())
}

/// Sorts an array that is already a heap, in O(n log n).
pub fn sort(heap: &mut Heap) -> OrHalt {
    heap.begin_sort();
    while heap.has_more_to_sort()? {
        heap.swap_out_root()?;
        sift_down(heap, 0)?;
    }
    Ok(())
}

/// Restores the invariant after the key at index `i` has changed.
fn sift(heap: &mut Heap, i: usize, old_key: f64) -> OrHalt {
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
