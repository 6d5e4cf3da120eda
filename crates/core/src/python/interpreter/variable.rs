//! One of the user's variables, over time.

use faultline_base::Value;

pub struct TracedVariable {
    pub function: String,
    /// The name is empty for what the picture follows, whatever the code calls that.
    pub name: String,
    /// Each value that the variable was given, in the order of the steps.
    pub writes: Vec<Assignment>,
}

pub struct Assignment {
    pub step: usize,
    /// The value as Python prints it, or None if the variable is gone.
    pub shown: Option<String>,
    /// The value as data. Sets and tuples are lists here.
    pub data: Value,
}

impl TracedVariable {
    /// Gives what the variable holds once this step is done, if it exists then.
    pub fn at(&self, step: usize) -> Option<&Assignment> {
        let so_far = &self.writes[..self.writes.partition_point(|write| write.step <= step)];
        so_far.last().filter(|write| write.shown.is_some())
    }

    /// Lists the values that the variable has held.
    pub fn values(&self) -> impl DoubleEndedIterator<Item = &Assignment> {
        self.writes.iter().filter(|write| write.shown.is_some())
    }
}
