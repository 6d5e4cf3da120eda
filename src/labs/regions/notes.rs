//! What a compiler's dump says besides the constraints. These are view options, so links and files keep them.

use crate::engine::form::{Field, Kind, Rows, Shape, column};

pub static LISTING: Field = Field::new(
    "listing",
    "MIR",
    "The lines of the MIR. A statement has its point, and its line in the source if the dump gives one.",
    Shape::Rows(Rows {
        required: 1,
        ..Rows::new("line", &[column("text", Kind::Text), column("point", Kind::Name), column("line", Kind::Number)])
    }),
);
pub static LABELS: Field = Field::new(
    "labels",
    "Labels",
    "The variables or the borrow that a region belongs to.",
    Shape::Rows(Rows::new("label", &[column("region", Kind::Text), column("label", Kind::Text)])),
);
pub static SPANS: Field = Field::new(
    "spans",
    "Spans",
    "The place in the source that a constraint comes from.",
    Shape::Rows(Rows::new(
        "span",
        &[column("left", Kind::Text), column("right", Kind::Text), column("position", Kind::Text)],
    )),
);
pub static IMPLIED: Field = Field::new(
    "implied",
    "Implied",
    "The region that is 'static. Its constraints without a span are those that rustc assumes and does not print.",
    Shape::Single(Kind::Text),
);
