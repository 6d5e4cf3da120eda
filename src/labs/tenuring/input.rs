use crate::engine::form::{Field, Form, Kind, Rows, Shape, check_fields, column};
use crate::engine::name::{Numbering, sorted_range};
use crate::engine::words::grouped;
use crate::engine::{Error, Name, Result, Value, limits};

const NUMBER: Shape = Shape::Single(Kind::Number);

pub static SURVIVORS: Field = Field::new(
    "survivors",
    "Survivors",
    "The objects that are still alive. An age counts the collections that an object has survived; a size is in bytes.",
    Shape::Rows(Rows::new(
        "survivor",
        &[column("id", Kind::Name), column("age", Kind::Number), column("size", Kind::Number)],
    )),
);
pub static OBJECTS: Field = Field::new(
    "objects",
    "Objects",
    "An object is made just before collection “birth”, and is dead by collection “death”. With no death, it lives on.",
    Shape::Rows(Rows {
        required: 3,
        ..Rows::new(
            "object",
            &[
                column("id", Kind::Name),
                column("size", Kind::Number),
                column("birth", Kind::Number),
                column("death", Kind::Number),
            ],
        )
    }),
);
pub static CAPACITY: Field = Field::new("capacity", "Capacity (bytes)", "The size of the survivor space.", NUMBER);
pub static RATIO: Field = Field::new(
    "ratio",
    "Target ratio (%)",
    "How full the survivor space should be: HotSpot’s TargetSurvivorRatio.",
    NUMBER,
);
pub static MAX_THRESHOLD: Field = Field::new(
    "max_threshold",
    "Max threshold",
    "The threshold is never higher: HotSpot’s MaxTenuringThreshold.",
    NUMBER,
);
pub static COLLECTIONS: Field = Field::new("collections", "Collections", "How many collections to run.", NUMBER);

pub static FIELDS: [&Field; 6] = [&SURVIVORS, &OBJECTS, &CAPACITY, &RATIO, &MAX_THRESHOLD, &COLLECTIONS];
static ONE_COLLECTION: [&Field; 4] = [&SURVIVORS, &CAPACITY, &RATIO, &MAX_THRESHOLD];
static WORKLOAD: [&Field; 5] = [&OBJECTS, &CAPACITY, &RATIO, &MAX_THRESHOLD, &COLLECTIONS];

pub fn is_workload(input: &Value) -> bool {
    input.has(OBJECTS.key) && !input.has(SURVIVORS.key)
}

pub fn form(input: &Value) -> &'static Form {
    if is_workload(input) { &WORKLOAD } else { &ONE_COLLECTION }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    pub capacity: u64,
    pub ratio: u64,
    pub max_threshold: u32,
}

impl Settings {
    /// The desired size by the contract, whatever the rules say.
    pub fn true_desired(&self) -> u64 {
        self.capacity * self.ratio / 100
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Survivor {
    /// Its row in the input.
    pub object: u32,
    /// Its place among the sorted ids.
    pub rank: u32,
    pub age: u32,
    pub size: u64,
}

#[derive(Clone, Copy)]
pub struct Life {
    pub birth: usize,
    pub death: Option<usize>,
}

pub struct Workload {
    /// One for each object.
    pub lives: Vec<Life>,
    pub collections: usize,
}

pub struct Input {
    pub ids: Vec<Name>,
    /// In a workload, the objects as they are born, at age 0.
    pub objects: Vec<Survivor>,
    pub settings: Settings,
    pub workload: Option<Workload>,
}

impl Input {
    pub fn read(input: &Value) -> Result<Self> {
        check_fields(form(input), input)?;
        let (table, size_column) = if is_workload(input) { (&OBJECTS, 1) } else { (&SURVIVORS, 2) };
        let (mut ids, mut objects, mut lives, mut total) = (Numbering::default(), Vec::new(), Vec::new(), 0);
        for (object, row) in (0..).zip(table.rows(input, limits::ITEMS)?) {
            row.at(0).distinct_name(&mut ids)?;
            let age = if is_workload(input) { 0 } else { row.at(1).whole(limits::AGE)? as u32 };
            let size = row.at(size_column).whole(limits::BYTES)?;
            total += size;
            if total > limits::BYTES {
                let cause = format!("the sizes add up to more than the limit of {}", grouped(limits::BYTES));
                return Err(row.at(size_column).blame(Error::too_large(cause)));
            }
            objects.push(Survivor { object, rank: 0, age, size });
            if is_workload(input) {
                lives.push(read_life(row)?);
            }
        }
        let ids = ids.names;
        for (rank, object) in (0..).zip(sorted_range(ids.len(), &|a, b| ids[a].cmp(&ids[b]))) {
            objects[object as usize].rank = rank;
        }
        let settings = Settings {
            capacity: CAPACITY.single(input).whole(limits::BYTES)?,
            ratio: RATIO.single(input).whole(limits::RATIO)?,
            max_threshold: MAX_THRESHOLD.single(input).whole(limits::AGE)? as u32,
        };
        let collections = is_workload(input).then(|| read_collection(COLLECTIONS.single(input), limits::COLLECTIONS));
        let workload = collections.transpose()?.map(|collections| Workload { lives, collections });
        Ok(Self { ids, objects, settings, workload })
    }

    /// `#3` for a number, and any other name as it is.
    pub fn label(&self, survivor: &Survivor) -> String {
        match &self.ids[survivor.object as usize] {
            Name::Number(number) => format!("#{number}"),
            name => name.to_string(),
        }
    }
}

fn read_collection(cell: crate::engine::form::Cell, limit: u64) -> Result<usize> {
    match cell.whole(limit)? {
        0 => Err(cell.invalid("collections count from 1".into())),
        collection => Ok(collection as usize),
    }
}

fn read_life(row: crate::engine::form::Cell) -> Result<Life> {
    let latest = u64::from(u32::MAX);
    let birth = read_collection(row.at(2), latest)?;
    let death = (!row.at(3).value.is_null()).then(|| read_collection(row.at(3), latest)).transpose()?;
    match death {
        Some(death) if death < birth => Err(row.at(3).invalid(format!("{death} is before its birth at {birth}"))),
        _ => Ok(Life { birth, death }),
    }
}
