//! Collections one after another. An input that is only a list of survivors runs one collection.

use super::algorithm::collect;
use super::collection::Collection;
use super::input::Settings;
use super::instance::{Instance, Object, Workload};
use super::moves::{Collector, Event};
use crate::base::OrHalt;
use crate::rules::CompiledRules;
use crate::run::Recorder;

/// Gives every collection that began, also the one in which the run halts.
pub fn simulate(
    instance: &Instance,
    settings: Settings,
    rules: &CompiledRules,
    recorder: &mut Recorder<Event>,
) -> (Vec<Collection>, OrHalt) {
    let Some(workload) = &instance.workload else {
        let mut only = Collection::new(1, instance.objects.clone(), settings);
        let ended = collect(&mut Collector { collection: &mut only, settings, rules, recorder });
        return (vec![only], ended);
    };
    let (mut mutator, mut collections) = (Mutator::new(&instance.objects, workload), Vec::new());
    let ended = (1..=workload.collections).try_for_each(|number| {
        let mut collection = mutator.run_until(number, recorder.next_step() as usize, settings);
        recorder.phase("GC", number);
        let ended = (recorder.record(Event::Begin))
            .and_then(|()| collect(&mut Collector { collection: &mut collection, settings, rules, recorder }));
        mutator.resume_after(&collection);
        collections.push(collection);
        ended
    });
    (collections, ended)
}

/// The program between collections, which makes objects and lets them die.
struct Mutator<'a> {
    workload: &'a Workload,
    /// By the number of the collection that they are made before.
    newborn: Vec<Vec<Object>>,
    /// The bytes that die in the old generation, by the number of the collection.
    dying_old: Vec<u64>,
    /// What the last collection left in the survivor space.
    young: Vec<Object>,
}

impl<'a> Mutator<'a> {
    fn new(objects: &[Object], workload: &'a Workload) -> Self {
        let mut newborn = vec![Vec::new(); workload.collections + 1];
        for (object, lifetime) in objects.iter().zip(&workload.lifetimes) {
            if let Some(born) = newborn.get_mut(lifetime.birth) {
                born.push(*object);
            }
        }
        Self { workload, newborn, dying_old: vec![0; workload.collections + 1], young: Vec::new() }
    }

    fn death(&self, object: &Object) -> usize {
        self.workload.lifetimes[object.row as usize].death.unwrap_or(usize::MAX)
    }

    /// Gives the collection of this number as it begins.
    fn run_until(&self, number: usize, first_step: usize, settings: Settings) -> Collection {
        let candidates = self.young.iter().chain(&self.newborn[number]);
        let (dead, alive): (Vec<&Object>, Vec<&Object>) = candidates.partition(|object| self.death(object) <= number);
        let survivors = alive.into_iter().map(|object| Object { age: object.age + 1, ..*object }).collect();
        Collection {
            born: self.newborn[number].iter().map(|object| object.size).sum(),
            died_young: dead.iter().map(|object| object.size).sum(),
            died_old: self.dying_old[number],
            ..Collection::new(first_step, survivors, settings)
        }
    }

    fn resume_after(&mut self, collection: &Collection) {
        self.young = collection.objects_in(&collection.placements.kept).copied().collect();
        for object in collection.objects_in(&collection.placements.promoted) {
            let death = self.death(object);
            if let Some(bytes) = self.dying_old.get_mut(death) {
                *bytes += object.size;
            }
        }
    }
}
