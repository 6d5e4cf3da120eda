//! The three schemas of the collector's input, as the editor and links see them: one collection, a workload and a program.

use super::input::Input;
use super::limits::{HIGHEST_RATIO, MOST_BYTES, MOST_COLLECTIONS, OLDEST_AGE};
use faultline_base::{Draft, Error, Result, Value, limits};
use faultline_core::draft::check::read_input;
use faultline_core::draft::{Column, Field, FieldShape, Kind, Rows, Schema, column};
use faultline_core::lab::ChangedDefault;

const ID: Column = column("id", Kind::Name);
const AGE: Column = column("age", Kind::Whole(OLDEST_AGE));
const SIZE: Column = column("size", Kind::Bytes(MOST_BYTES));
const BIRTH: Column = column("birth", Kind::Whole(u32::MAX as u64));
const DEATH: Column = column("death", Kind::Whole(u32::MAX as u64));

const BYTES: FieldShape = FieldShape::Single(Kind::Bytes(MOST_BYTES));

const fn whole(limit: u64) -> FieldShape {
    FieldShape::Single(Kind::Whole(limit))
}

pub static SURVIVORS: Field = Field::new(
    "survivors",
    "Survivors",
    "The objects that are still in use. An object’s age is the number of collections that it has survived. A size may have \
     a unit, as in 2 kB.",
    FieldShape::Rows(Rows { limit: limits::ITEMS, ..Rows::new("survivor", &[ID, AGE, SIZE]) }),
);
pub static OBJECTS: Field = Field::new(
    "objects",
    "Objects",
    "An object is created just before the collection numbered “birth”, and is garbage by the one numbered “death”. \
     Leave death empty if it stays in use.",
    FieldShape::Rows(Rows { required: 3, limit: limits::ITEMS, ..Rows::new("object", &[ID, SIZE, BIRTH, DEATH]) }),
);
pub static CAPACITY: Field = Field::new(
    "capacity",
    "Survivor space size",
    "The capacity of the space that young survivors are copied to. In Java it is the young generation’s size (-Xmn), \
     divided by (SurvivorRatio + 2), so a lower SurvivorRatio makes it larger.",
    BYTES,
);
pub static RATIO: Field = Field::new(
    "ratio",
    "Target survivor ratio (%)",
    "How full the survivor space should be after a collection. Java calls it TargetSurvivorRatio.",
    whole(HIGHEST_RATIO),
);
pub static MAX_THRESHOLD: Field = Field::new(
    "max_threshold",
    "Max tenuring threshold (age)",
    "The age at which an object is promoted at the latest. Java calls it MaxTenuringThreshold.",
    whole(OLDEST_AGE),
);
pub static COLLECTIONS: Field =
    Field::new("collections", "Collections", "How many garbage collections to run.", whole(MOST_COLLECTIONS));

pub static SCRIPT: Field = Field::new(
    "script",
    "Program",
    "Statements such as “list.next = new Node” make objects and pointers, and “gc” starts a collection.",
    FieldShape::Single(Kind::Lines),
);
pub static EDEN: Field = Field::new(
    "eden",
    "Eden size",
    "The capacity of the space for new objects. When it is full, a minor collection begins.",
    BYTES,
);
pub static COLLECTOR: Field =
    Field::new("collector", "Collector", "How the garbage is found and freed.", FieldShape::Single(Kind::Text))
        .optional();

pub static TIMING: Field = Field::new(
    "timing",
    "Timing",
    "HotSpot uses a new threshold at the next collection, while the simplified timing uses it at once.",
    FieldShape::Single(Kind::Text),
)
.optional();
pub const HOTSPOT: &str = "hotspot";
pub const SIMPLIFIED: &str = "simplified";

pub static DEFAULT_TIMING: ChangedDefault = ChangedDefault {
    key: TIMING.key,
    applies_to: is_workload,
    in_version_1: || SIMPLIFIED.into(),
    today: || HOTSPOT.into(),
};

pub static FIELDS: [&Field; 10] =
    [&SURVIVORS, &OBJECTS, &SCRIPT, &EDEN, &CAPACITY, &RATIO, &MAX_THRESHOLD, &COLLECTIONS, &TIMING, &COLLECTOR];
pub static PROGRAM: [&Field; 6] = [&SCRIPT, &EDEN, &CAPACITY, &RATIO, &MAX_THRESHOLD, &COLLECTOR];
static ONE_COLLECTION: [&Field; 4] = [&SURVIVORS, &CAPACITY, &RATIO, &MAX_THRESHOLD];
static WORKLOAD: [&Field; 6] = [&OBJECTS, &CAPACITY, &RATIO, &MAX_THRESHOLD, &COLLECTIONS, &TIMING];

pub fn is_workload(draft: &Draft) -> bool {
    draft.has(OBJECTS.key) && !draft.has(SURVIVORS.key) && !is_program(draft)
}

pub fn is_program(draft: &Draft) -> bool {
    draft.has(SCRIPT.key)
}

pub fn schema_of(draft: &Draft) -> &'static Schema {
    if is_program(draft) {
        &PROGRAM
    } else if is_workload(draft) {
        &WORKLOAD
    } else {
        &ONE_COLLECTION
    }
}

pub fn not_for_a_program() -> Error {
    Error::invalid(
        "this needs a list of survivors, and not a program; “Open as a survivor list” makes one of a collection",
    )
}

/// Reads a list of survivors or a workload.
pub fn parse(draft: &Draft) -> Result<Input> {
    if is_program(draft) {
        return Err(not_for_a_program());
    }
    check_timing(draft).map_err(|error| TIMING.blame(error))?;
    if is_workload(draft) {
        read_input(&WORKLOAD, draft).map(Input::Workload)
    } else {
        read_input(&ONE_COLLECTION, draft).map(Input::Collection)
    }
}

fn check_timing(draft: &Draft) -> Result<()> {
    let cause = match draft.get(TIMING.key) {
        Value::Null => return Ok(()),
        _ if draft.has(SURVIVORS.key) => {
            "belongs to a run over time, with “objects”; “survivors” are one collection".into()
        }
        timing if matches!(timing.text(), Some(HOTSPOT | SIMPLIFIED)) => return Ok(()),
        other => {
            format!("{} is not known; write “{HOTSPOT}” or “{SIMPLIFIED}”", other.describe())
        }
    };
    Err(Error::invalid(cause))
}

/// Returns the column of the sizes in `SURVIVORS` or in `OBJECTS`.
pub fn size_column(table: &Field) -> usize {
    if table.key == OBJECTS.key { 1 } else { 2 }
}
