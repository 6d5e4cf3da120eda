use super::moves::Searcher;
use faultline_base::OrHalt;
use std::cmp::Ordering;

/// Searches for the target. Invariant: if it is in the array at all, it is between `low` and `high`. Each round halves
/// that range.
pub fn binary_search(searcher: &mut Searcher) -> OrHalt {
    while searcher.has_more()? {
        let middle = (searcher.low + searcher.high).div_euclid(2);
        match searcher.compare_with_target(middle)? {
            Ordering::Less => searcher.narrow(middle + 1, searcher.high)?,
            Ordering::Greater => searcher.narrow(searcher.low, middle - 1)?,
            Ordering::Equal => return searcher.answer(Some(middle as usize)),
        }
    }
    searcher.answer(None)
}
