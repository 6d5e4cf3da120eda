use serde::{Deserialize, Serialize};
use std::borrow::Cow;

/// Names a field of an input, or an option of a view. It is a static text, unless it has come in a message from the
/// worker.
pub type FieldKey = Cow<'static, str>;

/// A field of the input, or one cell of it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Place {
    pub field: FieldKey,
    pub row: usize,
    pub column: usize,
}

impl Place {
    pub const fn field(field: &'static str) -> Self {
        Self::cell(field, 0, 0)
    }

    pub const fn cell(field: &'static str, row: usize, column: usize) -> Self {
        Self { field: Cow::Borrowed(field), row, column }
    }
}
