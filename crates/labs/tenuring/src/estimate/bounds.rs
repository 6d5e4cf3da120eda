//! A number of bytes of which only a range is known.

use crate::words::rounded_up;
use faultline_base::number::short_bytes;

/// Two runs of one program differ a little, and so does what survives Eden under other flags.
const MARGIN: f64 = 0.1;
/// A bound beyond this says nothing.
const MOST_BYTES: f64 = 1e17;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub least: u64,
    /// None if the log sets no limit.
    pub most: Option<u64>,
}

impl Bounds {
    pub const UNKNOWN: Self = Self { least: 0, most: None };

    /// Widens the range by the margin, and then to two significant digits. `most` may be infinite.
    pub fn around(least: f64, most: f64) -> Self {
        let least = (least.min(most).clamp(0.0, MOST_BYTES) * (1.0 - MARGIN)) as u64;
        let last_digit = 10_u64.pow(least.max(10).ilog10() - 1);
        let most = (most < MOST_BYTES).then(|| rounded_up((most * (1.0 + MARGIN)).ceil() as u64));
        Self { least: least - least % last_digit, most }
    }

    /// The range as the object of a sentence.
    pub fn after_a_verb(self) -> String {
        if self == Self::UNKNOWN { "an unknown amount".into() } else { self.in_words() }
    }

    /// For example, “18 MB to 31 MB”, “at least 18 MB” or “unknown”.
    pub fn in_words(self) -> String {
        match (self.least, self.most) {
            (0, None) => "unknown".into(),
            (0, Some(0)) => short_bytes(0),
            (0, Some(most)) => format!("at most {}", short_bytes(most)),
            (least, None) => format!("at least {}", short_bytes(least)),
            (least, Some(most)) => format!("{} to {}", short_bytes(least), short_bytes(most)),
        }
    }
}
