//! The jobs that one of the user's functions can have.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Job {
    Insert,
    Extract,
    Peek,
    /// Deletes the element at an index.
    Delete,
    /// Deletes the element that has a key or a name.
    Remove,
    Decrease,
    Increase,
    Replace,
    PushPop,
    Build,
    Sort,
}

impl Job {
    pub const ALL: [Self; 11] = [
        Self::Insert,
        Self::Extract,
        Self::Peek,
        Self::Delete,
        Self::Remove,
        Self::Decrease,
        Self::Increase,
        Self::Replace,
        Self::PushPop,
        Self::Build,
        Self::Sort,
    ];

    /// Gives the job's name in a plan and in the user's choices, the label of its menu, and what its function does.
    fn words(self) -> [&'static str; 3] {
        match self {
            Self::Insert => ["insert", "Insert", "inserts"],
            Self::Extract => ["extract", "Extract", "extracts"],
            Self::Peek => ["peek", "Peek", "peeks"],
            Self::Delete => ["delete", "Delete by index", "deletes by index"],
            Self::Remove => ["remove", "Delete by value", "deletes by value"],
            Self::Decrease => ["decrease", "Decrease a key", "decreases a key"],
            Self::Increase => ["increase", "Increase a key", "increases a key"],
            Self::Replace => ["replace", "Replace the root", "replaces the root"],
            Self::PushPop => ["pushpop", "Push-pop", "does a push-pop"],
            Self::Build => ["build", "Build", "builds"],
            Self::Sort => ["sort", "Sort", "sorts"],
        }
    }

    pub fn name(self) -> &'static str {
        self.words()[0]
    }

    pub fn label(self) -> &'static str {
        self.words()[1]
    }

    pub fn verb(self) -> &'static str {
        self.words()[2]
    }
}
