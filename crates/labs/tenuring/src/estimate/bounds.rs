//! A number of bytes of which only a range is known.

use crate::words::rounded_up;
use faultline_base::number::short_bytes;

/// The share by which each range is widened. Two runs of one program differ a little, and so does what survives Eden
/// under other flags.
const MARGIN: f64 = 0.1;
/// An upper bound above this is treated as no bound at all.
const MOST_BYTES: f64 = 1e17;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub least: u64,
    /// The upper bound, or None if the log gives none.
    pub most: Option<u64>,
}

impl Bounds {
    pub const UNKNOWN: Self = Self { least: 0, most: None };

    /// Makes bounds by widening a range by the margin, and then rounding outwards to two significant digits. `most` may
    /// be infinite.
    pub fn around(least: f64, most: f64) -> Self {
        let least = (least.min(most).clamp(0.0, MOST_BYTES) * (1.0 - MARGIN)) as u64;
        let last_digit = 10_u64.pow(least.max(10).ilog10() - 1);
        let most = (most < MOST_BYTES).then(|| rounded_up((most * (1.0 + MARGIN)).ceil() as u64));
        Self { least: least - least % last_digit, most }
    }

    /// Describes the range so that it can follow a verb, as in “would copy an unknown amount”.
    pub fn after_a_verb(self) -> String {
        if self == Self::UNKNOWN { "an unknown amount".into() } else { self.in_words() }
    }

    /// Describes the range, as in “18 MB to 31 MB”, “at least 18 MB” or “unknown”.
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
