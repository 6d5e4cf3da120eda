//! The task “What is garbage?”. For each collection the student presses the objects that it frees. Under the copying
//! collector, they then press the others in the order in which they are copied. A pick is the position of an object
//! among those that the collection looks at.

use super::events::{CollectionRecord, Method};
use super::graph::ObjectId;
use super::input::{Collector, Script};
use super::memory::{BlockId, Space};
use super::moment::{Moment, token};
use super::picture;
use super::recording::ScriptRecording;
use crate::about::ABOUT;
use crate::view::View;
use faultline_base::sentence::strong;
use faultline_base::{Draft, Error, Result, Sentence, sentence};
use faultline_core::lab::questions::{Round, Rounds, switched_on};
use faultline_core::picture::{Drawing, SMALL, Shape, Tone, Viewport};
use faultline_core::run::{Keep, RunOptions};
use std::rc::Rc;

pub fn correct_run(input: &Draft) -> Result<ScriptRecording> {
    let run =
        ScriptRecording::new(Script::read(input)?, RunOptions::new(ABOUT.code_template.correct(), Keep::EveryStep));
    run.steps.outline.finished()?;
    Ok(run)
}

pub fn rounds(input: &Draft) -> Result<Rounds> {
    let run = Rc::new(correct_run(input)?);
    if run.collections.is_empty() {
        return Err(Error::invalid(
            "no collection takes place; add a line “gc”, under any collector but reference counting",
        ));
    }
    let mut rounds: Rounds = Vec::new();
    for (index, collection) in run.collections.iter().enumerate() {
        let moment = run.at(collection.first_step as usize - 1);
        let survey =
            moment.survey().ok_or_else(|| Error::too_large("this has more than 24 objects to look at by hand"))?;
        let is_looked_at = |block: &BlockId| {
            moment.is_in_use(*block)
                && !(collection.method == Method::Minor && moment.block(*block).space == Space::Old)
        };
        let blocks: Vec<BlockId> = survey.blocks.iter().copied().filter(is_looked_at).collect();
        let before = BeforeACollection { run: run.clone(), index, blocks };
        if !before.blocks.is_empty() {
            rounds.push(Box::new(FreedObjects(before.clone())));
        }
        if collection.method == Method::Copying && collection.reached.len() > 1 {
            rounds.push(Box::new(CopyOrder(before)));
        }
    }
    Ok(rounds)
}

#[derive(Clone)]
struct BeforeACollection {
    run: Rc<ScriptRecording>,
    index: usize,
    /// The blocks that the collection looks at.
    blocks: Vec<BlockId>,
}

impl BeforeACollection {
    fn collection(&self) -> &CollectionRecord {
        &self.run.collections[self.index]
    }

    fn moment(&self) -> Moment<'_> {
        self.run.at(self.collection().first_step as usize - 1)
    }

    fn picks_of(&self, objects: &[ObjectId]) -> Vec<u32> {
        let pick =
            |object: &ObjectId| self.blocks.iter().position(|block| self.run.memory.block(*block).object == *object);
        objects.iter().filter_map(pick).map(|pick| pick as u32).collect()
    }

    fn name(&self, pick: u32) -> Sentence {
        strong(self.moment().label(self.blocks[pick as usize]))
    }

    fn options(&self) -> Vec<(String, String)> {
        self.blocks.iter().map(|&block| (self.moment().label(block), token(block))).collect()
    }

    fn draw(&self, viewport: Viewport) -> Drawing {
        let mut drawing = picture::draw(&self.moment(), &View::default(), viewport);
        drawing.conceal();
        // What the statement before has done would only distract.
        for mark in drawing.marks.iter_mut().filter(|mark| mark.tone == Tone::NOW) {
            mark.tone = if mark.item.is_empty() { Tone::NEUTRAL } else { Tone::HELD };
        }
        drawing.legend.clear();
        drawing
    }
}

struct FreedObjects(BeforeACollection);

impl Round for FreedObjects {
    fn situation(&self) -> Sentence {
        match self.0.collection().method {
            Method::Minor => sentence!("A minor collection starts. It frees only young objects."),
            _ => sentence!("A collection starts."),
        }
    }

    fn instruction(&self) -> &'static str {
        "Press each object that it frees."
    }

    fn start(&self) -> Vec<u32> {
        self.0.blocks.clone()
    }

    fn solution(&self) -> Vec<u32> {
        self.0.picks_of(&self.0.collection().freed)
    }

    fn outcome(&self, picks: &[u32]) -> Vec<u32> {
        switched_on(picks, 0..self.0.blocks.len() as u32)
    }

    fn options(&self) -> Vec<(String, String)> {
        self.0.options()
    }

    fn correction(&self, picks: &[u32]) -> Sentence {
        let (given, right) = (self.outcome(picks), self.solution());
        let wrong = (0..self.0.blocks.len() as u32).find(|pick| given.contains(pick) != right.contains(pick));
        let Some(pick) = wrong else { return Sentence::default() };
        let name = self.0.name(pick);
        if right.contains(&pick) {
            sentence!("{name} is freed, because no chain of pointers leads to it from a root.")
        } else if self.0.moment().is_garbage(self.0.blocks[pick as usize]) {
            sentence!(
                "{name} is not freed yet. A pointer leads to it from an old object, and a minor collection takes those for alive."
            )
        } else {
            sentence!("{name} is kept, because a chain of pointers leads to it from a root.")
        }
    }

    /// Whoever counts pointers frees only what nothing points at, and then what only that pointed at. A cycle stays.
    fn misconception(&self) -> Option<(&'static str, Vec<u32>)> {
        let (moment, blocks) = (self.0.moment(), &self.0.blocks);
        let points_at = |holder: u32, target: u32| {
            moment.slots(Some(blocks[holder as usize])).any(|slot| moment.read(slot) == Some(blocks[target as usize]))
        };
        let (mut left, mut freed) = (self.solution(), Vec::new());
        while let Some(place) = left.iter().position(|&target| !left.iter().any(|&holder| points_at(holder, target))) {
            freed.push(left.remove(place));
        }
        Some(("keeping a cycle that no root leads to", freed))
    }

    fn draw(&self, _picks: &[u32], viewport: Viewport) -> Drawing {
        self.0.draw(viewport)
    }
}

struct CopyOrder(BeforeACollection);

impl Round for CopyOrder {
    fn situation(&self) -> Sentence {
        sentence!(
            "The collection on line {} copies by Cheney’s algorithm, taking roots and fields in order.",
            self.0.collection().line
        )
    }

    fn instruction(&self) -> &'static str {
        "Press the objects in their order in to-space."
    }

    fn start(&self) -> Vec<u32> {
        self.0.blocks.clone()
    }

    fn solution(&self) -> Vec<u32> {
        self.0.picks_of(&self.0.collection().reached)
    }

    /// Pressing an object a second time takes it out of the order.
    fn outcome(&self, picks: &[u32]) -> Vec<u32> {
        let mut order = Vec::new();
        for &pick in picks.iter().filter(|pick| (**pick as usize) < self.0.blocks.len()) {
            match order.iter().position(|earlier| *earlier == pick) {
                Some(place) => _ = order.remove(place),
                None => order.push(pick),
            }
        }
        order
    }

    fn is_complete(&self, picks: &[u32]) -> bool {
        !self.outcome(picks).is_empty()
    }

    fn options(&self) -> Vec<(String, String)> {
        self.0.options()
    }

    fn correction(&self, _picks: &[u32]) -> Sentence {
        let names: Vec<Sentence> = self.solution().into_iter().map(|pick| self.0.name(pick)).collect();
        sentence!(
            "The order is {}: first what the roots point at, then the fields of each copy in turn.",
            Sentence::joined(&names, ", ")
        )
    }

    fn misconception(&self) -> Option<(&'static str, Vec<u32>)> {
        let marking = self.0.run.under(Collector::MarkSweep);
        let reached = &marking.as_ref().as_ref().ok()?.collections.get(self.0.index)?.reached;
        Some(("copying depth first", self.0.picks_of(reached)))
    }

    fn draw(&self, picks: &[u32], viewport: Viewport) -> Drawing {
        let mut drawing = self.0.draw(viewport);
        for (place, pick) in self.outcome(picks).into_iter().enumerate() {
            let item = token(self.0.blocks[pick as usize]);
            let corner =
                drawing.marks.iter().filter(|mark| mark.item == item).find_map(|mark| match mark.shapes.first() {
                    Some(&Shape::Rect { x, y, width, .. }) => Some((mark.x + x + width, mark.y + y)),
                    _ => None,
                });
            if let Some(corner) = corner {
                drawing.mark("place", pick as usize, corner, Tone::NOW).pill(&(place + 1).to_string(), SMALL);
            }
        }
        drawing
    }
}
