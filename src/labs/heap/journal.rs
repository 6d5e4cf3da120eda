//! Every write to a slot or a handle, so that any step can be looked at without replaying the run.

use super::input::Record;

/// The values that a cell took, each with its step.
type Writes<T> = Vec<(u32, Option<T>)>;

#[derive(Default)]
pub struct Journal {
    keeps: bool,
    slots: Vec<Writes<Record>>,
    handles: Vec<Writes<u32>>,
    pub starts: Vec<Start>,
}

/// The start of an operation.
#[derive(Clone, Copy)]
pub struct Start {
    pub step: usize,
    pub slot: usize,
    /// The record that left the slot, or whose key changed.
    pub old: Option<Record>,
    /// The size of the heap after the operation.
    pub size: usize,
}

fn append<T: Clone>(cells: &mut Vec<Writes<T>>, index: usize, step: u32, value: Option<T>) {
    if cells.len() <= index {
        cells.resize(index + 1, Vec::new());
    }
    cells[index].push((step, value));
}

fn latest<T: Copy>(cells: &[Writes<T>], index: usize, step: usize) -> Option<Option<T>> {
    let writes = cells.get(index)?;
    writes[..writes.partition_point(|write| write.0 as usize <= step)].last().map(|write| write.1)
}

impl Journal {
    pub fn new(keeps: bool) -> Self {
        Self { keeps, ..Self::default() }
    }

    pub fn begin(&mut self, step: u32, slot: usize, old: Option<Record>, size: usize) {
        if self.keeps {
            self.starts.push(Start { step: step as usize, slot, old, size });
        }
    }

    pub fn write(&mut self, step: u32, slot: usize, record: Option<Record>) {
        if self.keeps {
            append(&mut self.slots, slot, step, record);
        }
    }

    pub fn point(&mut self, step: u32, id: u32, slot: Option<u32>) {
        if self.keeps {
            append(&mut self.handles, id as usize, step, slot);
        }
    }

    /// None if the slot has not been written by this step.
    pub fn slot(&self, slot: usize, step: usize) -> Option<Option<Record>> {
        latest(&self.slots, slot, step)
    }

    /// None if the handle has not been written by this step.
    pub fn handle(&self, id: u32, step: usize) -> Option<Option<u32>> {
        latest(&self.handles, id as usize, step)
    }

    /// The index of the operation that a step belongs to.
    pub fn operation_at(&self, step: usize) -> Option<usize> {
        self.starts.partition_point(|start| start.step <= step).checked_sub(1)
    }
}
