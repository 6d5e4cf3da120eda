//! The tables that a lab shows beside its picture.

use faultline_base::Edit;
use serde::{Deserialize, Serialize};
use std::hash::{DefaultHasher, Hash, Hasher};

/// One field of a result, in words.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ResultRow {
    pub label: String,
    pub text: String,
    /// A hash of the whole value, which tells results apart even where the text is cut short.
    digest: u64,
}

impl ResultRow {
    pub fn new(label: &str, text: String) -> Self {
        Self { label: label.into(), text, digest: 0 }
    }

    /// Notes the whole value, for a row whose text may leave out some of it.
    pub fn standing_for(self, whole: &(impl Hash + ?Sized)) -> Self {
        let mut hasher = DefaultHasher::new();
        whole.hash(&mut hasher);
        Self { digest: hasher.finish(), ..self }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SideTable {
    pub title: String,
    pub note: String,
    /// Source code is shown beside the input, and any other table beside the result.
    pub is_source: bool,
    pub head: Vec<String>,
    pub rows: Vec<SideRow>,
}

impl SideTable {
    pub fn new(title: impl Into<String>, head: &[&str], rows: Vec<SideRow>) -> Self {
        let head = head.iter().map(|&label| label.into()).collect();
        Self { title: title.into(), note: String::new(), is_source: false, head, rows }
    }

    pub fn with_note(self, note: &str) -> Self {
        Self { note: note.into(), ..self }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SideRow {
    pub cells: Vec<String>,
    pub tone: RowTone,
    /// The token of the thing in the picture that the row stands for.
    pub item: String,
    /// What pressing the row's first cell does.
    pub edit: Option<Edit>,
}

impl SideRow {
    pub fn new(cells: Vec<String>, tone: RowTone) -> Self {
        Self { cells, tone, item: String::new(), edit: None }
    }
}

/// How a row is highlighted. The tones are ordered from the faintest to the strongest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum RowTone {
    Plain,
    Chosen,
    Held,
    Now,
    Differs,
    Broken,
}

impl RowTone {
    pub fn class(self) -> &'static str {
        match self {
            Self::Plain => "",
            Self::Chosen => "on",
            Self::Held => "held",
            Self::Now => "now",
            Self::Differs => "differs",
            Self::Broken => "broken",
        }
    }
}
