use faultline_base::{Draft, Value};

/// An optional field of a lab's input whose default is not the one that version 1 had.
pub struct ChangedDefault {
    pub key: &'static str,
    /// Tells whether an input is of the kind that has this field.
    pub applies_to: fn(&Draft) -> bool,
    pub in_version_1: fn() -> Value,
    pub today: fn() -> Value,
}

impl ChangedDefault {
    /// Fills in the old default, so that an input which was stored with version 1 keeps its result.
    pub fn migrate(&self, input: &mut Draft) {
        self.fill_in(input, (self.in_version_1)());
    }

    /// Fills in today's default, for a file that has no version to say which default it means.
    pub fn state(&self, input: &mut Draft) {
        self.fill_in(input, (self.today)());
    }

    fn fill_in(&self, input: &mut Draft, value: Value) {
        if (self.applies_to)(input) && !input.has(self.key) {
            input.set(self.key, value);
        }
    }
}
