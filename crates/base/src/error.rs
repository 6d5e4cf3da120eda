use super::edit::Button;
use super::number::number;
use super::place::Place;
use super::words::{clipped, suggestion};
use serde::de::{Expected, Unexpected};
use serde::{Deserialize, Serialize};
use std::fmt;

pub type Result<T> = std::result::Result<T, Error>;

/// The kind of a failure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum ErrorCode {
    /// The input or the code is not one that the lab can take.
    Invalid,
    /// The input uses a name that it does not declare.
    Unknown,
    /// The text is damaged, or in no format that Faultline reads.
    Unreadable,
    /// A limit was passed.
    TooLarge,
    /// A condition could not be evaluated, or led to an element that does not exist.
    Fault,
    /// The code keeps the algorithm from ending.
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

/// A failure, whose message names the place and the cause.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Details {
    code: ErrorCode,
    message: String,
    /// The cell for the editor to mark.
    place: Option<Place>,
    /// A button that mends the input, if there is an obvious way.
    remedy: Option<Button>,
    /// Whether the failure comes from the place where Faultline runs, such as a lost connection, and not from the
    /// input.
    is_of_the_host: bool,
}

impl Error {
    /// The kind of failure.
    pub fn code(&self) -> ErrorCode {
        self.0.code
    }

    pub fn new(code: ErrorCode, message: String) -> Self {
        Self(Box::new(Details { code, message, place: None, remedy: None, is_of_the_host: false }))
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

    /// Marks an error that says nothing about the input, so that no answer is ever called wrong because of it.
    pub fn of_the_host(mut self) -> Self {
        self.0.is_of_the_host = true;
        self
    }

    pub fn is_of_the_host(&self) -> bool {
        self.0.is_of_the_host
    }

    pub fn place(&self) -> Option<&Place> {
        self.0.place.as_ref()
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

impl std::error::Error for Error {}

// Only a number in a remedy could be unequal to itself, and no remedy holds one.
impl Eq for Error {}

impl serde::de::Error for Error {
    fn custom<T: fmt::Display>(cause: T) -> Self {
        Self::invalid(cause.to_string())
    }

    /// Describes the value in the words of JSON, where serde would say "sequence" or "floating point".
    fn invalid_type(found: Unexpected, expected: &dyn Expected) -> Self {
        let found = match found {
            Unexpected::Seq => "a list".into(),
            Unexpected::Map => "an object".into(),
            Unexpected::Bool(truth) => truth.to_string(),
            Unexpected::Signed(whole) => whole.to_string(),
            Unexpected::Float(fraction) => number(fraction),
            Unexpected::Str(text) => format!("“{}”", clipped(text, 40)),
            other => other.to_string(),
        };
        Self::invalid(format!("must be {}, not {found}", expected.to_string().replace("sequence", "list")))
    }

    fn unknown_variant(word: &str, known: &'static [&'static str]) -> Self {
        Self::invalid(format!("“{}” is not known; {}", clipped(word, 40), suggestion(word, known)))
    }

    fn missing_field(field: &'static str) -> Self {
        Self::invalid("is missing").within(field)
    }
}
