//! What a minor collection has copied, as a list of survivors. The lab's own run of that list finds the same threshold,
//! and draws the chart of ages.

use super::events::Method;
use super::moment::Moment;
use crate::age_table::AgeTable;
use crate::input::{Input, Survivor};
use crate::instance::Instance;
use crate::run::TenuringRecording;
use faultline_base::{Draft, Name};
use faultline_core::run::{Keep, RunOptions};
use std::collections::HashSet;
use std::rc::Rc;

/// With more copies than this, the list has one row for all those of an age.
const MOST_ROWS: usize = 48;

pub struct SurvivorList {
    pub input: Draft,
    pub ages: AgeTable,
    /// This is None if the copies together are past a list's limit on bytes.
    pub run: Option<TenuringRecording>,
}

impl Moment<'_> {
    /// Gives the list of the latest collection, if that is a minor one that has finished copying.
    pub fn survivor_list(&self) -> Option<Rc<SurvivorList>> {
        let index = self.latest_collection?;
        let collection = &self.run.collections[index];
        let is_ready = collection.method == Method::Minor && collection.freeing_step as usize <= self.step;
        is_ready.then(|| self.run.survivor_list.get(&index, || self.list_the_copies(index)))
    }

    fn list_the_copies(&self, index: usize) -> SurvivorList {
        let (collection, settings) = (&self.run.collections[index], self.run.script.settings);
        let copies = self.run.memory.listed_at(collection.to_space(), collection.freeing_step as usize);
        let sizes = copies.iter().map(|&copy| (self.block(copy).age.into(), self.size(copy)));
        let ages = AgeTable::new(sizes, settings.max_threshold);
        let survivors: Vec<Survivor> = if copies.len() > MOST_ROWS {
            let present = (1..=ages.last_age()).filter(|&age| ages.bytes(age) > 0);
            present.map(|age| Survivor::new(&*format!("age{age}"), age, ages.bytes(age))).collect()
        } else {
            let mut names = HashSet::new();
            let row = |&copy: &u32| {
                // Wrong code can copy one object twice, and each row needs an id of its own.
                let mut name = self.label(copy).replace(' ', "-");
                while !names.insert(name.clone()) {
                    name.push('\'');
                }
                Survivor::new(Name::Text(name.into()), self.block(copy).age.into(), self.size(copy))
            };
            copies.iter().map(row).collect()
        };
        let input = Input::collection(survivors, settings);
        let run = |instance| TenuringRecording::new(instance, RunOptions::new(self.run.code.clone(), Keep::EveryStep));
        SurvivorList { input: Draft::of(&input), ages, run: Instance::new(input).ok().map(run) }
    }
}
