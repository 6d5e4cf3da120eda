//! What each space holds at a step: single objects or, if there are many, bands of one age.

use super::marks::{DRAWN_ONE_BY_ONE, is_detailed, tip};
use crate::collection::{Collection, Placement};
use crate::instance::Object;
use crate::snapshot::Snapshot;
use crate::words::amount;
use faultline_core::picture::Tone;

/// If more objects than this are lost, they are drawn as one band.
const MOST_LOSSES: usize = 8;

#[derive(Clone, Copy, PartialEq)]
pub enum MemoryArea {
    Eden,
    From,
    To,
    Old,
    /// The objects that wrong code has left in no space at all.
    Lost,
}

/// A position in memory: an area, and an offset into it in bytes.
pub type MemoryPosition = (MemoryArea, u64);

/// One rectangle in a space, which stands for an object or for a band of them.
#[derive(Default)]
pub struct MemoryBlock {
    pub key: String,
    pub bytes: u64,
    pub tone: Tone,
    pub label: String,
    /// The age that the block shows, or 0 if it shows none.
    pub age: u32,
    pub item: String,
    pub tip: String,
    /// Whether the block is a single object, and not a band.
    pub is_object: bool,
    /// Where the object is copied from in this collection, and at which step.
    pub arrival: Option<(MemoryPosition, usize)>,
}

/// Returns every block with its position. A block keeps its key and its order among the others from one collection to
/// the next, so that it is animated.
pub fn contents(snapshot: &Snapshot) -> Vec<(MemoryPosition, MemoryBlock)> {
    let mut contents = BlockList { snapshot, origins: origins(snapshot), blocks: Vec::new() };
    let history = &snapshot.history.collections;
    if history.iter().map(|collection| collection.placements.promoted.0.len()).sum::<usize>() <= DRAWN_ONE_BY_ONE {
        contents.old_objects();
    } else {
        contents.old_bands();
    }
    contents.losses();
    if is_detailed(snapshot) {
        contents.young_objects();
    } else {
        contents.bands_before();
        contents.copied_bands();
    }
    contents.blocks
}

/// Tells whether a survivor is drawn in Eden. A list of survivors does not say where they were, so those that have
/// survived at most once are put there.
fn is_from_eden(survivor: &Object) -> bool {
    survivor.age <= 1
}

/// Returns the bytes in Eden and in the from-space as the collection begins.
pub fn bytes_before(snapshot: &Snapshot) -> [u64; 2] {
    let ages = &snapshot.collection.survivor_ages;
    match snapshot.instance().workload {
        Some(_) => [snapshot.collection.born, snapshot.previous().map_or(0, Collection::bytes_copied)],
        None => [ages.older(0) - ages.older(2), ages.older(2)],
    }
}

/// Returns the bytes in the old generation, and how many of them are dead.
pub fn old_bytes(snapshot: &Snapshot, step: usize) -> [u64; 2] {
    let so_far = &snapshot.history.collections[..=snapshot.index];
    let begun = so_far.iter().filter(|collection| collection.begin_step <= step);
    [so_far.iter().map(|one| one.placements.promoted.bytes_at(step)).sum(), begun.map(|one| one.died_old).sum()]
}

/// Returns the young objects with their positions as the collection begins. The list is empty if there are too many to
/// draw.
fn origins(snapshot: &Snapshot) -> Vec<(MemoryPosition, Object)> {
    let (eden, from): (Vec<Object>, Vec<Object>) = match snapshot.instance().workload {
        _ if !is_detailed(snapshot) => return Vec::new(),
        Some(_) => {
            (snapshot.collection.newborn.clone(), snapshot.previous().iter().flat_map(|one| one.copies()).collect())
        }
        None => snapshot.collection.survivors.iter().partition(|survivor| is_from_eden(survivor)),
    };
    let mut origins = Vec::new();
    for (area, objects) in [(MemoryArea::Eden, eden), (MemoryArea::From, from)] {
        let mut offset = 0;
        for object in objects {
            origins.push(((area, offset), object));
            offset += object.size;
        }
    }
    origins
}

struct BlockList<'a> {
    snapshot: &'a Snapshot<'a>,
    origins: Vec<(MemoryPosition, Object)>,
    blocks: Vec<(MemoryPosition, MemoryBlock)>,
}

impl BlockList<'_> {
    /// Puts a block after the last one, or at the start of another area.
    fn append(&mut self, area: MemoryArea, block: MemoryBlock) {
        let last = self.blocks.last().filter(|((last, _), _)| *last == area);
        self.blocks.push(((area, last.map_or(0, |((_, offset), last)| offset + last.bytes)), block));
    }

    fn has_begun(&self) -> bool {
        self.snapshot.step >= self.snapshot.collection.begin_step
    }

    fn is_dead(&self, object: &Object) -> bool {
        let latest = self.snapshot.index + usize::from(self.has_begun());
        self.snapshot.instance().workload.as_ref().is_some_and(|workload| workload.death(object) <= latest)
    }

    /// Makes an object's block. It has `tone`, unless the object is dead, doubled or the subject of this step.
    fn object(&self, key: String, object: &Object, tone: Tone) -> MemoryBlock {
        let snapshot = self.snapshot;
        // A log does not show when a promoted object dies.
        let is_fate_known = tone == Tone::HELD || !snapshot.history.is_estimate();
        let (tone, state) = if self.is_dead(object) && is_fate_known {
            (Tone::GONE, ", no longer in use")
        } else if snapshot.history.is_doubled(object, snapshot.step) {
            (Tone::BROKEN, ", in two places")
        } else if tone == Tone::BROKEN {
            (tone, ", lost while still in use")
        } else if snapshot.survivor_in_focus().is_some_and(|survivor| survivor.row == object.row) {
            (Tone::NOW, "")
        } else {
            (tone, "")
        };
        MemoryBlock {
            key,
            bytes: object.size,
            tone,
            label: snapshot.instance().label(object),
            age: if tone == Tone::GONE { 0 } else { object.age },
            item: snapshot.instance().id(object).token(),
            tip: tip(snapshot, object) + state,
            is_object: true,
            arrival: None,
        }
    }

    /// Marks a block as a copy that is made at `step`. Until then it is hidden and lies on its original, so that it is
    /// seen to move from there.
    fn arriving(&self, block: MemoryBlock, object: &Object, step: usize) -> MemoryBlock {
        let origin = self.origins.iter().find(|(_, other)| other.row == object.row);
        let is_of_this_collection = step >= self.snapshot.collection.first_step;
        MemoryBlock {
            tone: if step > self.snapshot.step { Tone::HIDDEN } else { block.tone },
            arrival: origin.filter(|_| is_of_this_collection).map(|(spot, _)| (*spot, step)),
            ..block
        }
    }

    fn old_objects(&mut self) {
        for (index, collection) in self.snapshot.history.collections[..=self.snapshot.index].iter().enumerate() {
            let placements = &collection.placements;
            for (place, placement) in placements.promoted.0.iter().enumerate() {
                let object = &collection.survivors[placement.survivor as usize];
                let tone = if placements.is_by_age(place, object) { Tone::PROMOTED } else { Tone::PROMOTED.overflow() };
                let block = MemoryBlock { age: 0, ..self.object(format!("promoted{index}-{place}"), object, tone) };
                self.append(MemoryArea::Old, self.arriving(block, object, placement.step as usize));
            }
        }
    }

    fn losses(&mut self) {
        let history = self.snapshot.history;
        let step = self.snapshot.step;
        let coming = history.losses(self.snapshot.last_step());
        if coming.len() > MOST_LOSSES {
            let bytes = history.losses(step).last().map_or(0, |loss| loss.end);
            return self.band(MemoryArea::Lost, "lost", 0, bytes, Tone::BROKEN);
        }
        for (place, loss) in coming.iter().enumerate() {
            let block = self.object(format!("lost{place}"), &loss.object, Tone::BROKEN);
            self.append(
                MemoryArea::Lost,
                self.arriving(MemoryBlock { age: 0, tone: Tone::BROKEN, ..block }, &loss.object, loss.step),
            );
        }
    }

    fn young_objects(&mut self) {
        let Snapshot { collection, index, step, .. } = *self.snapshot;
        let survivor = |placement: &Placement| &collection.survivors[placement.survivor as usize];
        let placed = [&collection.placements.kept, &collection.placements.promoted];
        for ((area, _), before) in self.origins.clone() {
            let is_it = |object: &Object| object.row == before.row;
            let object =
                collection.survivors.iter().find(|object| is_it(object) && self.has_begun()).unwrap_or(&before);
            let key = match area {
                MemoryArea::Eden => format!("born{}", object.row),
                _ => format!("copy{index}-{}", object.row),
            };
            let has_left = placed.iter().any(|space| space.0[..space.count_at(step)].iter().map(survivor).any(is_it));
            let block = if has_left || self.snapshot.is_lost(object) {
                MemoryBlock { key, bytes: object.size, tone: Tone::VOID, ..MemoryBlock::default() }
            } else {
                self.object(key, object, Tone::HELD)
            };
            self.append(area, block);
        }
        let kept = &collection.placements.kept.0;
        for (place, placement) in kept.iter().enumerate() {
            let copy = collection.copy_of(survivor(placement));
            // The user's Python may keep an object twice.
            let is_repeat = kept[..place].iter().any(|earlier| earlier.survivor == placement.survivor);
            let key = if is_repeat { format!("repeat{place}") } else { format!("copy{}-{}", index + 1, copy.row) };
            let block = self.object(key, &copy, Tone::HELD);
            self.append(MemoryArea::To, self.arriving(block, &copy, placement.step as usize));
        }
    }

    /// Adds a band of this many bytes. It is labelled by its age or, if that is 0, by `name`.
    fn band(&mut self, area: MemoryArea, name: &str, age: u32, bytes: u64, tone: Tone) {
        let label = if age > 0 { format!("age {age}") } else { name.into() };
        let key = format!("band{}-{name}{age}", area as usize);
        let tip = format!("{label}: {}", amount(bytes));
        if bytes > 0 {
            let label = if tone.is_void { String::new() } else { label };
            self.append(area, MemoryBlock { key, bytes, tone, label, age, tip, ..MemoryBlock::default() });
        }
    }

    fn old_bands(&mut self) {
        let [all, dead] = old_bytes(self.snapshot, self.snapshot.step);
        if self.snapshot.history.is_estimate() {
            self.band(MemoryArea::Old, "promoted", 0, all, Tone::PROMOTED);
            for (_, band) in self.blocks.iter_mut() {
                band.tip = "Promoted. A log does not show what is dead.".into();
            }
            return;
        }
        self.band(MemoryArea::Old, "dead", 0, dead, Tone::GONE);
        self.band(MemoryArea::Old, "in use", 0, all - dead, Tone::PROMOTED);
    }

    /// Adds the bands of Eden and the from-space. A band is shown as empty once the copying, which goes from young to
    /// old, has passed its age.
    fn bands_before(&mut self) {
        let Snapshot { collection, step, .. } = *self.snapshot;
        let ages = &collection.survivor_ages;
        let kept = &collection.placements.kept;
        let latest = kept.0[..kept.count_at(step)].last().map(|last| collection.survivors[last.survivor as usize].age);
        let is_all_placed = self.has_begun() && collection.placements.last_step() <= step;
        let first_in_from = if collection.given_threshold.is_some() { 1 } else { 2 };
        let areas = [(MemoryArea::Eden, 0..first_in_from), (MemoryArea::From, first_in_from..ages.last_age() + 1)];
        for ((area, own_ages), whole) in areas.into_iter().zip(bytes_before(self.snapshot)) {
            let living: u64 = own_ages.clone().map(|age| ages.bytes(age)).sum();
            for age in own_ages {
                let tone = match self.snapshot.survivor_in_focus() {
                    Some(survivor) if survivor.age == age => Tone::NOW,
                    _ if is_all_placed || latest > Some(age) => Tone::VOID,
                    _ => Tone::HELD,
                };
                self.band(area, "new", age, ages.bytes(age), tone);
            }
            self.band(area, "dead", 0, whole - living, Tone::GONE);
        }
    }

    fn copied_bands(&mut self) {
        let Snapshot { collection, step, .. } = *self.snapshot;
        let kept = &collection.placements.kept;
        let age_of = |placement: &Placement| collection.copy_of(&collection.survivors[placement.survivor as usize]).age;
        let placed = &kept.0[..kept.count_at(step)];
        let mut start = 0;
        while let Some(age) = placed.get(start).map(age_of) {
            let end = placed.partition_point(|placement| age_of(placement) <= age);
            self.band(MemoryArea::To, "new", age, kept.bytes_of(end) - kept.bytes_of(start), Tone::HELD);
            start = end;
        }
    }
}
