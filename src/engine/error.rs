use super::edit::Button;
use std::fmt;

pub type Result<T> = std::result::Result<T, Error>;

/// The kind of a failure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorCode {
    /// The input or the rules break the lab's contract.
    Invalid,
    /// A constraint names a region that is not declared.
    Unknown,
    /// The text is damaged, or in no format that Faultline reads.
    Unreadable,
    /// A limit was passed.
    TooLarge,
    /// A condition could not be evaluated, or led to a slot that does not exist.
    Fault,
    /// The rules keep the algorithm from ending.
    Endless,
}

impl ErrorCode {
    /// The code as the JavaScript API spells it.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Invalid => "invalid",
            Self::Unknown => "unknown",
            Self::Unreadable => "unreadable",
            Self::TooLarge => "too-large",
            Self::Fault => "fault",
            Self::Endless => "endless",
        }
    }
}

/// A field of the input, or one cell of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub field: &'static str,
    pub row: usize,
    pub column: usize,
}

impl Place {
    pub const fn field(field: &'static str) -> Self {
        Self::cell(field, 0, 0)
    }

    pub const fn cell(field: &'static str, row: usize, column: usize) -> Self {
        Self { field, row, column }
    }
}

/// A failure, with what the editor needs to mark and to mend it.
#[derive(Clone, Debug, PartialEq)]
pub struct Error(pub Box<Details>);

#[derive(Clone, Debug, PartialEq)]
pub struct Details {
    pub code: ErrorCode,
    pub message: String,
    pub place: Option<Place>,
    pub remedy: Option<Button>,
}

impl Error {
    pub fn code(&self) -> ErrorCode {
        self.0.code
    }

    pub fn new(code: ErrorCode, message: String) -> Self {
        Self(Box::new(Details { code, message, place: None, remedy: None }))
    }

    pub fn invalid(message: impl Into<String>) -> Self {
        Self::new(ErrorCode::Invalid, message.into())
    }

    pub fn unreadable(message: impl Into<String>) -> Self {
        Self::new(ErrorCode::Unreadable, message.into())
    }

    pub fn too_large(message: impl Into<String>) -> Self {
        Self::new(ErrorCode::TooLarge, message.into())
    }

    /// Puts the words for a place in front of the message.
    pub fn within(mut self, place: &str) -> Self {
        self.0.message = format!("{place}: {}", self.0.message);
        self
    }

    pub fn at(mut self, place: Place) -> Self {
        self.0.place = Some(place);
        self
    }

    pub fn with_remedy(mut self, remedy: Button) -> Self {
        self.0.remedy = Some(remedy);
        self
    }

    pub fn place(&self) -> Option<Place> {
        self.0.place
    }

    pub fn remedy(&self) -> Option<&Button> {
        self.0.remedy.as_ref()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.message)
    }
}
