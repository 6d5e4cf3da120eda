//! The columns that a spreadsheet of survivors or of objects can have.

use crate::schema::{HOTSPOT, OBJECTS, SIMPLIFIED, SURVIVORS};
use faultline_core::text::table::heading::ID;
use faultline_core::text::table::numbers::is_number;
use faultline_core::text::table::{Content, Heading, Headless, Quantity, RowReader, TableKind, heading};

pub static TABLES: [TableKind; 2] = [
    TableKind {
        field: &SURVIVORS,
        cells: &[&ID, &AGE, &SIZE],
        extras: &[&CAPACITY, &RATIO, &MAX_THRESHOLD],
        required: &[&AGE, &SIZE],
        needs: "age and size (survivors)",
        reader: RowReader::Records,
        headless: &[Headless {
            columns: &[&ID, &AGE, &SIZE],
            widths: 3..=3,
            fits: |row| is_number(row.cell(1)) && is_number(row.cell(2)),
            takes_any_names: false,
        }],
    },
    TableKind {
        field: &OBJECTS,
        cells: &[&ID, &SIZE, &BIRTH, &DEATH],
        extras: &[&CAPACITY, &RATIO, &MAX_THRESHOLD, &COLLECTIONS, &TIMING],
        required: &[&SIZE, &BIRTH],
        needs: "size and birth (objects)",
        reader: RowReader::Records,
        headless: &[],
    },
];

static AGE: Heading = heading("age", "age ages objectage gcage", Content::Number(Quantity::Count));
static SIZE: Heading = heading("size", "size sizes objectsize bytes", Content::Number(Quantity::Bytes("")));
static BIRTH: Heading = heading("birth", "birth born allocated created", Content::Number(Quantity::Count));
static DEATH: Heading = heading(
    "death",
    "death dies died dead freed",
    Content::CountOr(&["-", "–", "—", "never", "nan", "none", "null", "n/a", "<na>"]),
);
static CAPACITY: Heading = heading("capacity", "capacity survivorcapacity", Content::Parameter(Quantity::Bytes("")));
static RATIO: Heading =
    heading("ratio", "ratio targetratio targetsurvivorratio", Content::Parameter(Quantity::Percent));
static MAX_THRESHOLD: Heading =
    heading("max_threshold", "maxthreshold maximumthreshold maxtenuringthreshold", Content::Parameter(Quantity::Count));
static TIMING: Heading = heading("timing", "timing", Content::OneOf(&[HOTSPOT, SIMPLIFIED]));
static COLLECTIONS: Heading = heading("collections", "collections", Content::Parameter(Quantity::Count));
