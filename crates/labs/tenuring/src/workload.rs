//! Runs collections one after another. An input that is only a list of survivors runs one collection.

use super::algorithm::{collect, collect_as_hotspot};
use super::collection::Collection;
use super::input::{Settings, Timing};
use super::instance::{Instance, Object, Workload};
use super::moves::{Collector, Event};
use faultline_base::OrHalt;
use faultline_core::code::CompiledCode;
use faultline_core::run::Recorder;

/// The name of each collection's phase.
pub const COLLECTION_PHASE: &str = "GC";

/// Runs the instance under these settings. Returns every collection that began, including one in which the run halts.
pub fn simulate(
    instance: &Instance,
    settings: Settings,
    code: &CompiledCode,
    recorder: &mut Recorder<Event>,
) -> (Vec<Collection>, OrHalt) {
    let Some(workload) = &instance.workload else {
        let mut only = Collection::new(1, instance.objects.clone(), settings);
        let ended = collect(&mut Collector { collection: &mut only, settings, code, recorder });
        return (vec![only], ended);
    };
    let mut program = SimulatedProgram::new(&instance.objects, workload);
    let mut collections = Vec::new();
    let mut threshold = (workload.timing == Timing::Hotspot).then_some(settings.max_threshold);
    for number in 1..=workload.collections {
        let mut collection = program.run_until(number, recorder.next_step() as usize, settings, threshold);
        recorder.phase(COLLECTION_PHASE, number);
        let gc = &mut Collector { collection: &mut collection, settings, code, recorder };
        let ended = gc.begin(number).and_then(|()| match threshold {
            Some(threshold) => collect_as_hotspot(gc, threshold),
            None => collect(gc),
        });
        threshold = threshold.map(|_| collection.final_threshold());
        program.resume_after(&mut collection);
        collections.push(collection);
        if ended.is_err() {
            return (collections, ended);
        }
    }
    (collections, Ok(()))
}

/// The program that runs between collections, which creates objects and lets them die.
struct SimulatedProgram<'a> {
    workload: &'a Workload,
    /// The objects that are created just before each collection, by the collection's number.
    newborn: Vec<Vec<Object>>,
    /// The bytes that die in the old generation, by the number of the collection.
    dying_old: Vec<u64>,
    /// The objects that the last collection left in the survivor space.
    young: Vec<Object>,
}

impl<'a> SimulatedProgram<'a> {
    fn new(objects: &[Object], workload: &'a Workload) -> Self {
        let mut newborn = vec![Vec::new(); workload.collections + 1];
        for (object, lifespan) in objects.iter().zip(&workload.lifespans) {
            if let Some(born) = newborn.get_mut(lifespan.birth) {
                born.push(*object);
            }
        }
        Self { workload, newborn, dying_old: vec![0; workload.collections + 1], young: Vec::new() }
    }

    /// Runs the program up to the collection with this number, and returns that collection as it begins.
    fn run_until(&mut self, number: usize, first_step: usize, settings: Settings, given: Option<u32>) -> Collection {
        let newborn = std::mem::take(&mut self.newborn[number]);
        let candidates = self.young.iter().chain(&newborn);
        let (dead, alive): (Vec<&Object>, Vec<_>) =
            candidates.partition(|object| self.workload.death(object) <= number);
        // HotSpot raises an age when it copies the object, and the simplified timing does so beforehand.
        let raise = u32::from(given.is_none());
        let survivors = alive.into_iter().map(|object| Object { age: object.age + raise, ..*object }).collect();
        Collection {
            given_threshold: given,
            born: newborn.iter().map(|object| object.size).sum(),
            died_young: dead.iter().map(|object| object.size).sum(),
            died_old: self.dying_old[number],
            newborn,
            ..Collection::new(first_step, survivors, settings)
        }
    }

    fn resume_after(&mut self, collection: &mut Collection) {
        self.young = collection.copies().collect();
        let mut too_early = 0;
        for object in collection.objects_in(&collection.placements.promoted) {
            if let Some(bytes) = self.dying_old.get_mut(self.workload.death(object)) {
                *bytes += object.size;
                too_early += object.size;
            }
        }
        collection.promoted_too_early = too_early;
    }
}
