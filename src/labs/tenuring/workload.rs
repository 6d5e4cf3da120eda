//! Collections one after another. A plain survivor list is a history of one.

use super::algorithm::{Event, collect};
use super::books::Books;
use super::input::{Input, Settings, Survivor};
use crate::engine::rules::Program;
use crate::engine::trace::{Outcome, Recorder};

#[derive(Default)]
pub struct Collection {
    pub first_step: usize,
    pub survivors: Vec<Survivor>,
    pub books: Books,
    pub born: u64,
    pub died_young: u64,
    /// Bytes that had been promoted, and now lie dead in the old generation.
    pub died_old: u64,
}

impl Collection {
    pub fn threshold(&self) -> u32 {
        self.books.threshold.map_or(0, |(_, threshold)| threshold)
    }

    pub fn by_age(&self) -> u64 {
        self.books.promoted.bytes_of(self.books.promoted_by_age)
    }

    pub fn by_overflow(&self) -> u64 {
        self.books.promoted.bytes() - self.by_age()
    }
}

/// Adds each collection to `history`, also the one in which the run halts.
pub fn simulate(
    input: &Input,
    settings: Settings,
    rules: &Program,
    history: &mut Vec<Collection>,
    trace: &mut Recorder<Event>,
) -> Outcome {
    let Some(workload) = &input.workload else {
        let mut only = Collection { first_step: 1, survivors: input.objects.clone(), ..Collection::default() };
        let outcome = collect(&only.survivors, settings, rules, &mut only.books, trace);
        history.push(only);
        return outcome;
    };

    let mut newborn = vec![Vec::new(); workload.collections + 1];
    for (object, life) in input.objects.iter().zip(&workload.lives) {
        newborn.get_mut(life.birth).into_iter().for_each(|born| born.push(*object));
    }
    let death = |survivor: &Survivor| workload.lives[survivor.object as usize].death.unwrap_or(usize::MAX);
    let mut dying_old = vec![0; workload.collections + 1];
    let mut young: Vec<Survivor> = Vec::new();

    for number in 1..=workload.collections {
        let mut now =
            Collection { first_step: trace.next_step() as usize, died_old: dying_old[number], ..Collection::default() };
        now.born = newborn[number].iter().map(|object: &Survivor| object.size).sum();
        for object in young.iter().chain(&newborn[number]) {
            if death(object) <= number {
                now.died_young += object.size;
            } else {
                now.survivors.push(Survivor { age: object.age + 1, ..*object });
            }
        }

        trace.phase("GC", number);
        let outcome =
            trace.record(Event::Begin).and_then(|()| collect(&now.survivors, settings, rules, &mut now.books, trace));

        young = now.books.kept.0.iter().map(|booking| now.survivors[booking.survivor as usize]).collect();
        for object in now.books.promoted.0.iter().map(|booking| &now.survivors[booking.survivor as usize]) {
            dying_old.get_mut(death(object)).into_iter().for_each(|bytes| *bytes += object.size);
        }
        history.push(now);
        outcome?;
    }
    Ok(())
}
