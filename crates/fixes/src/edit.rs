//! A proposed repair, which is a few replacements in the text.

use std::ops::Range;

#[derive(Clone)]
pub struct Edit {
    range: Range<usize>,
    text: String,
}

impl Edit {
    pub fn replace(range: Range<usize>, text: impl Into<String>) -> Self {
        Self { range, text: text.into() }
    }

    pub fn insert(at: usize, text: impl Into<String>) -> Self {
        Self::replace(at..at, text)
    }

    pub fn remove(range: Range<usize>) -> Self {
        Self::replace(range, "")
    }
}

/// What a repair costs. The cheapest comes first, and is offered first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cost {
    Nothing,
    PlainCopy,
    Signature,
    Order,
    Lookup,
    MayPanic,
    Allocation,
    LeavesEmpty,
    DefaultValue,
}

impl Cost {
    pub fn in_words(self) -> &'static str {
        match self {
            Self::Nothing => "This costs nothing.",
            Self::PlainCopy => "The type is Copy, so copying the value costs next to nothing.",
            Self::Signature => {
                "This costs nothing when the program runs, but it changes what callers must give or may expect."
            }
            Self::Order => "This costs nothing, but things happen in another order.",
            Self::Lookup => "The value is looked for twice.",
            Self::MayPanic => "This costs next to nothing. It panics if the two indexes are equal.",
            Self::Allocation => "This makes a second value, which may take time and memory.",
            Self::LeavesEmpty => "Nothing is copied, but an empty value is left in its place.",
            Self::DefaultValue => {
                "The variable keeps that default wherever nothing else is assigned. Check that it is what you mean."
            }
        }
    }
}

#[derive(Clone)]
pub struct Repair {
    pub title: String,
    pub cost: Cost,
    edits: Vec<Edit>,
    /// Whether it may well bring up another error, which a further repair then removes.
    pub may_lead_on: bool,
    /// The position of the family that has proposed it.
    pub family: usize,
}

impl Repair {
    pub fn new(title: impl Into<String>, cost: Cost, edits: Vec<Edit>) -> Self {
        Self { title: title.into(), cost, edits, may_lead_on: false, family: 0 }
    }

    pub fn leading_on(self) -> Self {
        Self { may_lead_on: true, ..self }
    }

    /// Tells whether the two are only variants of one idea, so that one of them is enough to offer.
    pub fn is_like(&self, other: &Self) -> bool {
        self.title == other.title || (self.family, self.cost) == (other.family, other.cost)
    }

    /// Returns the same repair with some further edits.
    pub fn with(&self, more: impl IntoIterator<Item = Edit>) -> Self {
        Self { edits: self.edits.iter().cloned().chain(more).collect(), ..self.clone() }
    }

    /// Returns None if two of the edits overlap. New lines end as those of the text do.
    pub fn applied_to(&self, text: &str) -> Option<String> {
        let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
        let mut edits: Vec<&Edit> = self.edits.iter().collect();
        edits.sort_by_key(|edit| (edit.range.start, edit.range.end));
        let (mut result, mut done) = (String::new(), 0);
        for edit in edits {
            result += text.get(done..edit.range.start)?;
            result += &edit.text.replace("\r\n", "\n").replace('\n', line_end);
            done = edit.range.end;
        }
        Some(result + text.get(done..)?)
    }
}
