//! The result of a program that allocates, as the API has it and in words.

use super::events::{CollectionRecord, Method};
use super::graph::ObjectId;
use super::input::Collector;
use super::memory::Space;
use super::recording::ScriptRecording;
use faultline_base::sorting::sort_numbers;
use faultline_base::words::listed;
use faultline_core::run::ResultRow;
use serde::Serialize;

/// The result of a program. Objects are numbered from 1, in the order in which they are made.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct GcProgramOutput {
    /// What each collection did. Reference counting has none.
    pub collections: Vec<ScriptCollection>,
    /// Where the objects are at the end.
    pub spaces: Spaces,
}

/// What one collection of a program did.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
#[non_exhaustive]
pub struct ScriptCollection {
    /// This is `minor` if only the young objects were collected, and otherwise `full`.
    #[cfg_attr(feature = "typescript", ts(type = r#""minor" | "full""#))]
    pub kind: &'static str,
    /// The line of the statement that began it, counted from 1.
    pub line: u32,
    /// The objects that it reached, in that order. A minor collection reaches only young ones.
    pub reached: Vec<u32>,
    /// The objects that it moved to the old generation, sorted. Only the generational collector has this.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub promoted: Option<Vec<u32>>,
    /// The objects that it freed, sorted.
    pub freed: Vec<u32>,
    /// The threshold after the collection. Only the generational collector has this.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub threshold: Option<u32>,
}

/// The objects of each space, in their order there. The generational collector has the first three, and any other the last.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
#[non_exhaustive]
pub struct Spaces {
    /// The objects that were made since the last collection.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub eden: Option<Vec<u32>>,
    /// The young objects that have survived a collection.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub survivor: Option<Vec<u32>>,
    /// The objects that have been promoted.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub old: Option<Vec<u32>>,
    /// All objects that have not been freed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub heap: Option<Vec<u32>>,
}

fn numbers(objects: &[ObjectId]) -> Vec<u32> {
    objects.iter().map(|object| object + 1).collect()
}

fn sorted_numbers(objects: &[ObjectId]) -> Vec<u32> {
    let mut sorted = numbers(objects);
    sort_numbers(&mut sorted, &|one, other| one.cmp(&other));
    sorted
}

pub fn output(run: &ScriptRecording) -> GcProgramOutput {
    let has_generations = run.script.collector == Collector::Generational;
    let collection = |record: &CollectionRecord| ScriptCollection {
        kind: if record.method == Method::Minor { "minor" } else { "full" },
        line: record.line,
        reached: numbers(&record.reached),
        promoted: has_generations.then(|| sorted_numbers(&record.promoted)),
        freed: sorted_numbers(&record.freed),
        threshold: has_generations.then_some(record.threshold),
    };
    let objects_in = |spaces: &[Space]| {
        let blocks = spaces.iter().flat_map(|&space| run.memory.listed(space)).map(|&block| run.memory.block(block));
        blocks.filter(|block| !block.is_freed()).map(|block| block.object + 1).collect()
    };
    let spaces = Spaces {
        eden: has_generations.then(|| objects_in(&[Space::Eden])),
        survivor: has_generations.then(|| objects_in(&[Space::Half(0), Space::Half(1)])),
        old: has_generations.then(|| objects_in(&[Space::Old])),
        heap: (!has_generations).then(|| objects_in(&Space::ALL)),
    };
    GcProgramOutput { collections: run.collections.iter().map(collection).collect(), spaces }
}

pub fn rows(run: &ScriptRecording) -> Vec<ResultRow> {
    let GcProgramOutput { collections, spaces } = output(run);
    let row = |label: &str, objects: &[u32]| {
        let names = objects.iter().map(|number| run.objects.label(&run.script.program, number - 1));
        ResultRow::new(label, listed(names, 8)).standing_for(objects)
    };
    let Spaces { eden, survivor, old, heap } = spaces;
    let spaces = [("Old generation", old), ("Survivor space", survivor), ("Eden", eden), ("Heap", heap)];
    let mut rows: Vec<ResultRow> =
        spaces.iter().filter_map(|(label, objects)| Some(row(label, objects.as_ref()?))).collect();
    let mut freed = vec![true; run.objects.all.len()];
    spaces
        .iter()
        .flat_map(|(_, objects)| objects.iter().flatten())
        .for_each(|number| freed[*number as usize - 1] = false);
    rows.push(row(
        "Freed",
        &(1..).zip(freed).filter_map(|(number, is_freed)| is_freed.then_some(number)).collect::<Vec<_>>(),
    ));
    let thresholds: Vec<u32> = collections.iter().filter_map(|collection| collection.threshold).collect();
    if !thresholds.is_empty() {
        rows.push(
            ResultRow::new("Thresholds", listed(thresholds.iter().map(u32::to_string), 8)).standing_for(&thresholds),
        );
    }
    rows
}
