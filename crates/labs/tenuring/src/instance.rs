//! A valid input in the form that the algorithm works on, with numbers in place of its ids.

use super::input::{Allocation, CollectionInput, Input, Settings, Survivor, Timing, WorkloadInput};
use super::limits::MOST_BYTES;
use super::schema::{COLLECTIONS, OBJECTS, SURVIVORS, not_for_a_program, size_column};
use faultline_base::number::grouped;
use faultline_base::sorting::indices_by;
use faultline_base::{Error, Name, Result};
use faultline_core::draft::Field;
use faultline_core::draft::check::distinct_ids;

/// An object in the form that the algorithm works on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Object {
    /// Its row in the input, which is also its index among the instance's ids.
    pub row: u32,
    /// Its position among the sorted ids, by which ties in age are broken.
    pub rank: u32,
    pub age: u32,
    pub size: u64,
}

impl Object {
    /// Makes an object that is in no list, to ask a condition about.
    pub fn unlisted(age: u32, size: u64) -> Self {
        Self { row: 0, rank: 0, age, size }
    }
}

#[derive(Clone, Copy)]
pub struct Lifespan {
    pub birth: usize,
    pub death: Option<usize>,
}

pub struct Workload {
    /// The lifespan of each object, by its row.
    pub lifespans: Vec<Lifespan>,
    pub collections: usize,
    pub timing: Timing,
}

impl Workload {
    /// Returns the number of the first collection at which the object is dead, or `usize::MAX` if it lives on.
    pub fn death(&self, object: &Object) -> usize {
        self.lifespans[object.row as usize].death.unwrap_or(usize::MAX)
    }
}

pub struct Instance {
    pub ids: Vec<Name>,
    /// The survivors of the one collection or, in a workload, all objects as they are born, at age 0.
    pub objects: Vec<Object>,
    pub settings: Settings,
    pub workload: Option<Workload>,
}

impl Instance {
    pub fn new(input: Input) -> Result<Self> {
        match input {
            Input::Collection(CollectionInput { survivors, capacity, ratio, max_threshold }) => {
                Self::numbered(&SURVIVORS, survivors, Settings { capacity, ratio, max_threshold })
            }
            Input::Workload(WorkloadInput { objects, capacity, ratio, max_threshold, collections, timing }) => {
                let lifespans = objects.iter().enumerate().map(lifespan).collect::<Result<_>>()?;
                let collections = collection_number(collections).map_err(|error| COLLECTIONS.blame(error))?;
                let timing = timing.unwrap_or_default();
                let newborn = objects.into_iter().map(|object| Survivor::new(object.id, 0, object.size)).collect();
                let instance = Self::numbered(&OBJECTS, newborn, Settings { capacity, ratio, max_threshold })?;
                Ok(Self { workload: Some(Workload { lifespans, collections, timing }), ..instance })
            }
            Input::Script(_) => Err(not_for_a_program()),
        }
    }

    fn numbered(table: &Field, rows: Vec<Survivor>, settings: Settings) -> Result<Self> {
        check_total_size(table, &rows)?;
        let mut objects: Vec<Object> =
            (0..).zip(&rows).map(|(row, one)| Object { row, rank: 0, age: one.age, size: one.size }).collect();
        let ids = distinct_ids(table, rows.into_iter().map(|row| row.id))?.names;
        for (rank, row) in (0..).zip(indices_by(ids.len(), |row| &ids[row])) {
            objects[row as usize].rank = rank;
        }
        Ok(Self { ids, objects, settings, workload: None })
    }

    /// Returns the table of the input that the objects come from.
    pub fn table(&self) -> &'static Field {
        if self.workload.is_some() { &OBJECTS } else { &SURVIVORS }
    }

    pub fn is_hotspot(&self) -> bool {
        self.workload.as_ref().is_some_and(|workload| workload.timing == Timing::Hotspot)
    }

    pub fn id(&self, object: &Object) -> &Name {
        &self.ids[object.row as usize]
    }

    /// Names an object for the page: `#3` if its id is a number, and otherwise the id as it is.
    pub fn label(&self, object: &Object) -> String {
        label(self.id(object))
    }
}

fn label(id: &Name) -> String {
    match id {
        Name::Number(number) => format!("#{number}"),
        name => name.to_string(),
    }
}

fn check_total_size(table: &Field, rows: &[Survivor]) -> Result<()> {
    let mut total = 0;
    for (row, survivor) in rows.iter().enumerate() {
        total += survivor.size;
        if total > MOST_BYTES {
            let cause = format!("the sizes add up to more than the limit of {}", grouped(MOST_BYTES));
            return Err(table.blame_cell(row, size_column(table), Error::too_large(cause)));
        }
    }
    Ok(())
}

fn collection_number(number: u32) -> Result<usize> {
    if number == 0 { Err(Error::invalid("collections count from 1")) } else { Ok(number as usize) }
}

fn lifespan((row, object): (usize, &Allocation)) -> Result<Lifespan> {
    let blame = |column| move |error| OBJECTS.blame_cell(row, column, error);
    let birth = collection_number(object.birth).map_err(blame(2))?;
    match object.death.map(collection_number).transpose().map_err(blame(3))? {
        Some(death) if death < birth => Err(blame(3)(Error::invalid(format!(
            "{} cannot die at collection {death}, before its birth at {birth}",
            label(&object.id)
        )))),
        death => Ok(Lifespan { birth, death }),
    }
}
