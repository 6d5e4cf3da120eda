//! The question in which a student does one collection by hand, by choosing survivors and then the space that they go
//! to.

use super::board::{self, Card, FIRST_CARD, Pile};
use crate::collection::Collection;
use crate::instance::{Instance, Object};
use crate::run::TenuringRecording;
use crate::schema;
use crate::words::{amount, figure, short_amount};
use faultline_base::sentence::strong;
use faultline_base::{Draft, Result, Sentence, limits, sentence};
use faultline_core::code::CompiledCode;
use faultline_core::lab::questions::{Round, Rounds};
use faultline_core::picture::{Drawing, Viewport};
use faultline_core::run::{Keep, RunOptions};
use std::rc::Rc;

const MOST_SURVIVORS: usize = 24;

struct PlacingQuestion {
    run: Rc<TenuringRecording>,
    index: usize,
}

pub fn rounds(draft: &Draft, code: CompiledCode) -> Result<Rounds> {
    let run =
        Rc::new(TenuringRecording::new(Instance::new(schema::parse(draft)?)?, RunOptions::new(code, Keep::EveryStep)));
    let sizes = run.history.collections.iter().map(|collection| collection.survivors.len());
    limits::at_most(sizes.clone().max().unwrap_or(0), MOST_SURVIVORS, "survivors to move by hand")?;
    let occupied = sizes.enumerate().filter(|(_, size)| *size > 0);
    Ok(occupied.map(|(index, _)| Box::new(PlacingQuestion { run: run.clone(), index }) as _).collect())
}

impl PlacingQuestion {
    fn collection(&self) -> &Collection {
        &self.run.history.collections[self.index]
    }

    /// Returns the survivors in the order in which they are offered to the survivor space.
    fn survivors(&self) -> Vec<Object> {
        self.collection().youngest_first().iter().map(|&index| self.collection().survivors[index as usize]).collect()
    }

    fn cards(&self, picks: &[u32]) -> Vec<Card> {
        let card = |survivor: &Object| Card {
            name: self.run.history.instance.label(survivor),
            facts: format!("age {}, {}", survivor.age, short_amount(survivor.size)),
            pile: Pile::Waiting,
            is_chosen: false,
        };
        let mut cards: Vec<Card> = self.survivors().iter().map(card).collect();
        for &pick in picks {
            match [Pile::Young, Pile::Old].get(pick as usize) {
                Some(&pile) => {
                    for card in cards.iter_mut().filter(|card| card.is_chosen) {
                        card.pile = pile;
                        card.is_chosen = false;
                    }
                }
                None => {
                    if let Some(card) = cards.get_mut(pick as usize - FIRST_CARD) {
                        card.is_chosen = !card.is_chosen;
                    }
                }
            }
        }
        cards
    }

    fn bytes_in(&self, cards: &[Card], pile: Pile) -> u64 {
        self.survivors().iter().zip(cards).filter(|(_, card)| card.pile == pile).map(|(object, _)| object.size).sum()
    }

    fn threshold_and_its_reason(&self) -> String {
        let collection = self.collection();
        let threshold = self.collection().threshold_in_use();
        let total = collection.ages().total(threshold);
        let desired = collection.desired.map_or(0, |size| size.value as u64);
        let target = format!("{}% of the space is {}.", self.run.history.instance.settings.ratio, amount(desired));
        match collection.given_threshold {
            Some(_) => format!("The threshold is {threshold}."),
            None if total > desired && threshold > 0 => {
                format!("{target} Added up by age, the survivors pass that at age {threshold}, which is the threshold.")
            }
            None => format!(
                "{target} The survivors do not pass that in time, so the threshold is the maximum, {threshold}."
            ),
        }
    }
}

impl Round for PlacingQuestion {
    fn situation(&self) -> Sentence {
        let instance = &self.run.history.instance;
        let settings = self.run.history.instance.settings;
        let which = instance.workload.as_ref().map(|_| format!("This is collection {}. ", self.index + 1));
        let facts = match self.collection().given_threshold {
            Some(threshold) => sentence!("Its tenuring threshold is {}.", strong(threshold)),
            None => sentence!(
                "The target survivor ratio is {}, and the max tenuring threshold is {}.",
                strong(format!("{}%", settings.ratio)),
                strong(settings.max_threshold)
            ),
        };
        sentence!("{}{facts} The first cards are copied first.", which.unwrap_or_default())
    }

    fn instruction(&self) -> &'static str {
        "Press some survivors, and then the space that they go to."
    }

    fn start(&self) -> Vec<u32> {
        self.survivors().iter().map(|survivor| survivor.row).collect()
    }

    /// Returns the picks that do what the code did. Wrong code may lose a survivor, which a student cannot, so whatever
    /// is not promoted counts as copied.
    fn solution(&self) -> Vec<u32> {
        let promoted = self.collection().objects_in(&self.collection().placements.promoted);
        let pile = |survivor: &Object| {
            if promoted.clone().any(|old| old.row == survivor.row) { Pile::Old } else { Pile::Young }
        };
        (FIRST_CARD as u32..)
            .zip(&self.survivors())
            .flat_map(|(pick, survivor)| [pick, pile(survivor) as u32])
            .collect()
    }

    fn outcome(&self, picks: &[u32]) -> Vec<u32> {
        self.cards(picks).iter().map(|card| card.pile as u32).collect()
    }

    fn is_complete(&self, picks: &[u32]) -> bool {
        self.cards(picks).iter().all(|card| card.pile != Pile::Waiting)
    }

    fn correction(&self, picks: &[u32]) -> Sentence {
        let right = self.cards(&self.solution());
        let survivors = self.survivors();
        let index =
            self.cards(picks).iter().zip(&right).position(|(given, right)| given.pile != right.pile).unwrap_or(0);
        let who = strong(&right[index].name);
        let Object { age, size, .. } = survivors[index];
        let room = self.run.history.instance.settings.capacity - self.bytes_in(&right[..index], Pile::Young);
        let fate = match right[index].pile {
            Pile::Old if age >= self.collection().threshold_in_use() => {
                sentence!("{who} has age {age}, so it is promoted.")
            }
            Pile::Old => {
                sentence!(
                    "{who} is young, but takes {} where {} are free, so it overflows.",
                    amount(size),
                    amount(room)
                )
            }
            _ => sentence!("{who} has age {age} and fits, so it is copied to the survivor space."),
        };
        sentence!("{} {fate}", self.threshold_and_its_reason())
    }

    fn draw(&self, picks: &[u32], viewport: Viewport) -> Drawing {
        let cards = self.cards(picks);
        let capacity = self.run.history.instance.settings.capacity;
        let young = format!("Survivor space: {} of {}", figure(self.bytes_in(&cards, Pile::Young)), amount(capacity));
        board::draw(&cards, [young, "Old generation".into(), "Survivors to move".into()], viewport)
    }
}
