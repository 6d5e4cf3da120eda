//! The two schemas of this lab's input, as the editor and links see them: a constraint graph, and a program.

use faultline_base::Draft;
use faultline_core::draft::{Column, Field, FieldShape, Kind, Rows, Schema, column};
use faultline_rust::constraint_graph::Graph;
use faultline_rust::source::PROGRAM_FIELD;

const PAIR: &[Column] = &[column("left", Kind::Text), column("right", Kind::Text)];

pub static LIFETIMES: Field = Field::new(
    "regions",
    "Lifetimes",
    "A lifetime, which the compiler calls a region, is a set of points in the program. List points with spaces between \
     them.",
    FieldShape::List(Rows::new("lifetime", &[column("region", Kind::Text)])),
);

pub static OUTLIVES: Field = Field::new(
    "edges",
    "Outlives constraints",
    "'a: 'b says that 'a outlives 'b: it contains every point of 'b. Each pass applies the constraints in this order.",
    FieldShape::Rows(Rows { sign: Some(':'), item_cells: 2, ..Rows::new("constraint", PAIR) }),
)
.optional();

pub static EQUALITIES: Field = Field::new(
    "equalities",
    "Equalities",
    "Two lifetimes that must be equal. Each equality counts as two constraints, one each way, after the others.",
    FieldShape::Rows(Rows { sign: Some('='), item_cells: 2, ..Rows::new("equality", PAIR) }),
)
.optional();

pub static LIVE_AT: Field = Field::new(
    "demands",
    "live at",
    "The points at which its reference may still be used. The lifetime must contain them.",
    FieldShape::Groups,
)
.optional();

pub static UNIVERSAL: Field = Field::new(
    "universal",
    "from the caller",
    "The points that it contains because it comes from outside the function, like 'static. Such a lifetime is called \
     universal.",
    FieldShape::Groups,
)
.optional();

pub static FORBIDDEN: Field = Field::new(
    "forbidden",
    "must end before",
    "The points that it must not contain, such as where the borrowed value is dropped.",
    FieldShape::Groups,
)
.optional();

pub static FIELDS: [&Field; 6] = [&LIFETIMES, &OUTLIVES, &EQUALITIES, &LIVE_AT, &UNIVERSAL, &FORBIDDEN];

pub static PROGRAM: Field = Field::new(
    PROGRAM_FIELD,
    "Rust program",
    "The text of a Rust program, or of the statements in its main.",
    FieldShape::Single(Kind::Text),
);

pub static EDITION: Field = Field::new(
    "edition",
    "Edition",
    "The edition of Rust, as in Cargo.toml. Edition 2024 drops some temporaries earlier than 2021, and has let chains.",
    FieldShape::Single(Kind::Number),
)
.optional();

static PROGRAM_FIELDS: [&Field; 2] = [&PROGRAM, &EDITION];

pub static ALL_FIELDS: [&Field; 8] =
    [&LIFETIMES, &OUTLIVES, &EQUALITIES, &LIVE_AT, &UNIVERSAL, &FORBIDDEN, &PROGRAM, &EDITION];

pub fn schema_of(draft: &Draft) -> &'static Schema {
    if draft.has(PROGRAM.key) { &PROGRAM_FIELDS } else { &FIELDS }
}

/// Returns the field and the row of the input that a constraint of the graph comes from.
pub fn row_of_constraint(graph: &Graph, constraint: usize) -> (&'static str, usize) {
    if constraint < graph.outlives_count {
        (OUTLIVES.key, constraint)
    } else {
        (EQUALITIES.key, (constraint - graph.outlives_count) / 2)
    }
}
