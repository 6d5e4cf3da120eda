//! One of the user's variables, over time.

use faultline_base::Value;

pub struct Variable {
    pub function: String,
    /// Empty for the list that a function is to change, whatever the code calls it.
    pub name: String,
    /// In the order of their steps.
    pub writes: Vec<Write>,
}

pub struct Write {
    pub step: usize,
    /// As Python prints it. None if the variable is gone.
    pub shown: Option<String>,
    /// Sets and tuples are lists here.
    pub data: Value,
}

impl Variable {
    /// What it holds once this step is done, if it exists then.
    pub fn at(&self, step: usize) -> Option<&Write> {
        let so_far = &self.writes[..self.writes.partition_point(|write| write.step <= step)];
        so_far.last().filter(|write| write.shown.is_some())
    }

    /// The values that it has held.
    pub fn values(&self) -> impl DoubleEndedIterator<Item = &Write> {
        self.writes.iter().filter(|write| write.shown.is_some())
    }
}
