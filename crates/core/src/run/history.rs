use super::recorder::Keep;

/// An array that remembers its past, so that any step can be looked at without replaying the run.
/// A cell may be empty, and so is every cell past the end.
pub struct History<T> {
    latest: Vec<Option<T>>,
    /// For each cell, the steps at which it was written, each with what the cell held before.
    overwritten: Vec<Vec<(u32, Option<T>)>>,
    keep: Keep,
    /// If only the first steps are kept, this has the cells as they were after the last of those. It is filled when a
    /// later step first writes.
    at_last_kept: Option<Vec<Option<T>>>,
}

impl<T: Copy> History<T> {
    pub fn new(cells: impl IntoIterator<Item = T>, keep: Keep) -> Self {
        Self { latest: cells.into_iter().map(Some).collect(), overwritten: Vec::new(), keep, at_last_kept: None }
    }

    /// Writes must come in the order of their steps.
    pub fn set(&mut self, index: usize, value: Option<T>, step: u32) {
        if self.latest.len() <= index {
            self.latest.resize(index + 1, None);
        }
        if matches!(self.keep, Keep::UpTo(last) if last < step as usize) {
            self.at_last_kept.get_or_insert_with(|| self.latest.clone());
        }
        let old = std::mem::replace(&mut self.latest[index], value);
        if self.keep.covers(step as usize) {
            self.overwritten.resize(self.overwritten.len().max(index + 1), Vec::new());
            self.overwritten[index].push((step, old));
        }
    }

    pub fn latest(&self, index: usize) -> Option<T> {
        self.latest.get(index).copied().flatten()
    }

    /// Gives what a cell holds once this step is done.
    pub fn at(&self, index: usize, step: usize) -> Option<T> {
        let writes = self.overwritten.get(index).map_or(&[][..], Vec::as_slice);
        let next_write = writes.get(writes.partition_point(|(written, _)| *written as usize <= step));
        let cells = self.at_last_kept.as_ref().filter(|_| self.keep.covers(step)).unwrap_or(&self.latest);
        next_write.map_or_else(|| cells.get(index).copied().flatten(), |(_, before)| *before)
    }

    /// Tells how many cells have ever been in use.
    pub fn extent(&self) -> usize {
        self.latest.len()
    }
}
