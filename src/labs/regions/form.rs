//! The input as the editor and links see it.

use crate::draft::{Column, Field, FieldShape, Kind, Rows, column};

const PAIR: &[Column] = &[column("left", Kind::Text), column("right", Kind::Text)];

pub static REGIONS: Field = Field::new(
    "regions",
    "Regions",
    "A region is a lifetime: a set of points in the program. List points with spaces between them.",
    FieldShape::List(Rows::new("region", &[column("region", Kind::Text)])),
);

pub static EDGES: Field = Field::new(
    "edges",
    "Constraints",
    "'a: 'b says that 'a outlives 'b: it contains every point of 'b. A pass takes them in this order.",
    FieldShape::Rows(Rows { sign: Some(':'), item_cells: 2, ..Rows::new("constraint", PAIR) }),
)
.optional();

pub static EQUALITIES: Field = Field::new(
    "equalities",
    "Equalities",
    "Two regions that contain each other. Each makes two links, after the constraints.",
    FieldShape::Rows(Rows { sign: Some('='), item_cells: 2, ..Rows::new("equality", PAIR) }),
)
.optional();

pub static DEMANDS: Field = Field::new(
    "demands",
    "demand",
    "Points at which the region is in use, so it has to hold them.",
    FieldShape::Groups,
)
.optional();

pub static UNIVERSAL: Field = Field::new(
    "universal",
    "univ.",
    "Points that it holds because it comes from the caller, like 'static.",
    FieldShape::Groups,
)
.optional();

pub static FORBIDDEN: Field = Field::new(
    "forbidden",
    "forbid",
    "Points that it must not hold, such as where the borrowed value is dropped.",
    FieldShape::Groups,
)
.optional();

pub static FIELDS: [&Field; 6] = [&REGIONS, &EDGES, &EQUALITIES, &DEMANDS, &UNIVERSAL, &FORBIDDEN];
