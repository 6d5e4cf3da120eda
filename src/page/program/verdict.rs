//! The words at the head of the panel beside a program's borrows.

use faultline_core::run::borrow_report::BorrowReport;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    Compiles,
    Refused,
    /// The chosen code has missed every error.
    WronglyAccepted,
    /// The chosen code has found some of the errors, and missed others.
    PartlyMissed,
}

impl Verdict {
    pub fn of(report: &BorrowReport) -> Self {
        match report.errors.iter().filter(|error| error.is_missed).count() {
            _ if report.error_count == 0 => Self::Compiles,
            0 => Self::Refused,
            missed if missed == report.errors.len() => Self::WronglyAccepted,
            _ => Self::PartlyMissed,
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Compiles => "This compiles",
            Self::Refused => "This does not compile",
            Self::WronglyAccepted => "This is wrongly accepted",
            Self::PartlyMissed => "An error is missed",
        }
    }
}
