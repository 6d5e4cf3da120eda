//! What a scene holds for this lab besides its input: the options of the picture, and what a compiler's dump adds.

use super::dump_errors::{DumpError, ERRORS};
use super::schema::{FORBIDDEN, LIVE_AT, UNIVERSAL};
use faultline_base::Name;
use faultline_core::draft::{Field, FieldShape, Kind, Rows, column};
use faultline_core::picture::{FIND, HAND, HIDE};
use serde::{Deserialize, Serialize};
use std::rc::Rc;

pub static VIEW_OPTIONS: [&Field; 17] = [
    &BORROWS, &RUN, &TEST, &FIND, &SHOW, &WHY, &POSITIONS, &BRUSH, &SOURCE, &LISTING, &LABELS, &SPANS, &IMPLIED,
    &LEXICAL, &ERRORS, &HIDE, &HAND,
];

/// If this is 1, a program is shown with its owners and borrows, and has no steps.
pub static BORROWS: Field = Field::option("borrows", "Borrows", FieldShape::Single(Kind::Number));

/// If this is 1, a program is run, and its memory is drawn.
pub static RUN: Field = Field::option("run", "Run it", FieldShape::Single(Kind::Number));

/// The test that is run in place of main.
pub static TEST: Field = Field::option("test", "Test", FieldShape::Single(Kind::Text));

/// If this is 1, a program’s borrows are also shown as long as their blocks.
pub static LEXICAL: Field = Field::option("lexical", "Before 2018", FieldShape::Single(Kind::Number));

/// The chosen lifetime, and the point that is explained.
pub static WHY: Field = Field::option(
    "why",
    "Why",
    FieldShape::Rows(Rows {
        required: 1,
        ..Rows::new("choice", &[column("region", Kind::Text), column("point", Kind::Name)])
    }),
);

/// Where lifetimes were moved to, in thousandths of the graph’s width and height.
pub static POSITIONS: Field = Field::option(
    "positions",
    "Positions",
    FieldShape::Rows(Rows {
        item_cells: 1,
        ..Rows::new("position", &[column("region", Kind::Text), column("x", Kind::Number), column("y", Kind::Number)])
    }),
);

/// If this is `all`, nothing of a dump is folded away.
pub static SHOW: Field = Field::option("show", "Show", FieldShape::Single(Kind::Text));

/// The kind of point that the grid toggles.
pub static BRUSH: Field = Field::option("brush", "Brush", FieldShape::Single(Kind::Text));

/// Lines of the program, each with the point that it stands for.
pub static SOURCE: Field = Field::option(
    "source",
    "Source",
    FieldShape::Rows(Rows {
        required: 1,
        ..Rows::new("line", &[column("text", Kind::Text), column("point", Kind::Name)])
    }),
);

/// The lines of the MIR. A statement has its point, and its line in the source if the dump gives one.
pub static LISTING: Field = Field::option(
    "listing",
    "MIR",
    FieldShape::Rows(Rows {
        required: 1,
        ..Rows::new("line", &[column("text", Kind::Text), column("point", Kind::Name), column("line", Kind::Number)])
    }),
);

/// The variables or the borrow that a lifetime belongs to.
pub static LABELS: Field = Field::option(
    "labels",
    "Labels",
    FieldShape::Rows(Rows::new("label", &[column("region", Kind::Text), column("label", Kind::Text)])),
);

/// The place in the source that a constraint comes from.
pub static SPANS: Field = Field::option(
    "spans",
    "Spans",
    FieldShape::Rows(Rows::new(
        "span",
        &[column("left", Kind::Text), column("right", Kind::Text), column("position", Kind::Text)],
    )),
);

/// The lifetime that is 'static. Its constraints without a span are those that rustc assumes and does not print.
pub static IMPLIED: Field = Field::option("implied", "Implied", FieldShape::Single(Kind::Text));

/// The view's options, as the picture reads them. Each field is explained by the static of its name above.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct View {
    pub find: Option<Name>,
    pub show: Option<Unfolded>,
    /// The cell that the user asked about. Only the first row counts.
    pub why: Option<Vec<ExplainedCell>>,
    pub positions: Option<Vec<Position>>,
    pub brush: Brush,
    pub source: Rc<Vec<CodeLine>>,
    pub listing: Rc<Vec<CodeLine>>,
    pub labels: Vec<(Name, String)>,
    pub spans: Vec<(Name, Name, String)>,
    pub implied: Option<Name>,
    pub errors: Vec<DumpError>,
}

impl View {
    pub fn choice(&self) -> Option<&ExplainedCell> {
        self.why.as_ref()?.first()
    }
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Unfolded {
    All,
}

#[derive(Clone, Deserialize)]
pub struct ExplainedCell {
    #[serde(rename = "region")]
    pub lifetime: Name,
    #[serde(default)]
    pub point: Option<Name>,
}

#[derive(Deserialize)]
pub struct Position {
    #[serde(rename = "region")]
    pub lifetime: Name,
    pub x: f64,
    pub y: f64,
}

/// The kind of point that pressing a cell of the grid toggles.
#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Brush {
    #[default]
    #[serde(rename = "demands")]
    LiveAt,
    Universal,
    Forbidden,
}

impl Brush {
    pub const ALL: [Self; 3] = [Self::LiveAt, Self::Universal, Self::Forbidden];

    /// Returns the field of the input that this kind of point is stored in.
    pub fn field(self) -> &'static Field {
        match self {
            Self::LiveAt => &LIVE_AT,
            Self::Universal => &UNIVERSAL,
            Self::Forbidden => &FORBIDDEN,
        }
    }
}

#[derive(PartialEq, Eq, Deserialize)]
pub struct CodeLine {
    pub text: String,
    #[serde(default)]
    pub point: Option<Name>,
    /// For a line of MIR, the line of the source that it comes from.
    #[serde(default)]
    pub source_line: Option<usize>,
}

/// What rustc inferred.
#[derive(Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "RegionsRecorded"))]
#[serde(default)]
pub struct Recorded {
    #[cfg_attr(feature = "typescript", ts(optional, type = "[region: string, points: string, count: number][]"))]
    pub values: Rc<Vec<InferredLifetime>>,
}

#[derive(PartialEq, Eq, Deserialize)]
pub struct InferredLifetime {
    #[serde(rename = "region")]
    pub lifetime: Name,
    /// Its points, as rustc prints them.
    pub printed: String,
    pub size: usize,
}
