//! One young collection.

use super::books::{AgeTable, Books};
use super::conditions as ask;
use super::input::{Settings, Survivor};
use crate::engine::name::sorted_range;
use crate::engine::rules::Program;
use crate::engine::trace::{Outcome, Recorder};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    /// In a workload: the dead go and the living age.
    Begin,
    Desired(f64),
    Age {
        age: u32,
        crossed: bool,
    },
    Threshold {
        crossed: bool,
    },
    Promote {
        survivor: u32,
        yes: bool,
    },
    Stay {
        survivor: u32,
        yes: bool,
    },
    Fits {
        survivor: u32,
        yes: bool,
    },
    Done,
}

pub fn collect(
    survivors: &[Survivor],
    settings: Settings,
    rules: &Program,
    books: &mut Books,
    trace: &mut Recorder<Event>,
) -> Outcome {
    Collector { survivors, settings, rules, books, trace }.collect()
}

struct Collector<'a> {
    survivors: &'a [Survivor],
    settings: Settings,
    rules: &'a Program,
    books: &'a mut Books,
    trace: &'a mut Recorder<Event>,
}

impl Collector<'_> {
    fn collect(&mut self) -> Outcome {
        let desired = self.rules.number(ask::desired(self.settings))?;
        self.books.desired = Some((self.trace.next_step(), desired));
        self.trace.record(Event::Desired(desired))?;

        let crossing = self.first_age_over(desired)?;
        let threshold = crossing.unwrap_or(self.settings.max_threshold);
        self.books.threshold = Some((self.trace.next_step(), threshold));
        self.trace.record(Event::Threshold { crossed: crossing.is_some() })?;

        self.promote_the_old(threshold)?;
        self.place_the_young(threshold, desired)?;
        self.trace.record(Event::Done)
    }

    fn first_age_over(&mut self, desired: f64) -> Outcome<Option<u32>> {
        let table = AgeTable::of(self.survivors, self.settings);
        for age in 1..=self.settings.max_threshold {
            let question = ask::crossed(table.total(age), desired, age, table.bytes(age), table.older(age));
            let crossed = self.rules.holds(question)?;
            self.trace.record(Event::Age { age, crossed })?;
            if crossed {
                return Ok(Some(age));
            }
        }
        Ok(None)
    }

    fn promote_the_old(&mut self, threshold: u32) -> Outcome {
        for (survivor, object) in (0..).zip(self.survivors) {
            let yes = self.rules.holds(ask::promote(object, threshold))?;
            if yes {
                self.books.promoted.book(survivor, object.size, self.trace.next_step());
                self.books.promoted_by_age += 1;
            }
            self.trace.record(Event::Promote { survivor, yes })?;
        }
        Ok(())
    }

    fn place_the_young(&mut self, threshold: u32, desired: f64) -> Outcome {
        let Self { survivors, settings, rules, books, trace } = self;
        for survivor in youngest_first(survivors) {
            let object = &survivors[survivor as usize];
            let offered = rules.holds(ask::stay(object, threshold))?;
            books.passed_over.extend((!offered).then_some((survivor, trace.next_step())));
            trace.record(Event::Stay { survivor, yes: offered })?;
            if offered {
                let fits = rules.holds(ask::fits(books.kept.bytes(), object, *settings, desired))?;
                let space = if fits { &mut books.kept } else { &mut books.promoted };
                space.book(survivor, object.size, trace.next_step());
                trace.record(Event::Fits { survivor, yes: fits })?;
            }
        }
        Ok(())
    }
}

pub fn youngest_first(survivors: &[Survivor]) -> Vec<u32> {
    sorted_range(survivors.len(), &|a, b| {
        (survivors[a].age, survivors[a].rank).cmp(&(survivors[b].age, survivors[b].rank))
    })
}
