//! The sentence of each step of a program's run.

mod collections;
mod statements;

use super::audit::{Breach, CHECKS};
use super::events::Event;
use super::listing::line_of;
use super::moment::Moment;
use crate::schema::SCRIPT;
use faultline_base::{Sentence, sentence};
use faultline_core::code::ConditionCall;
use faultline_core::run::{Check, Narration};

/// A sentence, and the condition that decides its step if one does.
type Told = (Sentence, Option<ConditionCall>);

pub use statements::state_of_memory;

pub fn narrate(moment: &Moment) -> Narration {
    let (sentence, call) = match (moment.event, moment.collection()) {
        (Some(Event::Store { slot, has_twin }), _) => (statements::store(moment, slot, has_twin), None),
        (Some(Event::Barrier { slot, is_remembered }), _) => statements::barrier(moment, slot, is_remembered),
        (Some(Event::Release { slot, block }), _) => (statements::release(moment, slot, block), None),
        (Some(Event::NothingToCollect), _) => (statements::nothing_to_collect(moment), None),
        (Some(Event::Done), _) => (statements::done(moment), None),
        (Some(event), Some(collection)) => collections::step(moment, collection, event),
        _ => (statements::start(moment), None),
    };
    let condition = call.map(|call| moment.run.code.conditions[call.condition].spec.name);
    let narration = Narration { call, ..Narration::new(line_of(moment, condition), sentence) };
    match program_line(moment) {
        Some(line) => narration.about(SCRIPT.key, line),
        None => narration,
    }
}

/// Gives the line of the program that is being run.
pub fn program_line(moment: &Moment) -> Option<usize> {
    let index = moment.run.statement_at(moment.step).filter(|_| moment.event != Some(Event::Done))?;
    Some(moment.run.statements[index].line as usize)
}

fn breach_in_words(moment: &Moment, breach: Breach) -> Sentence {
    match breach {
        Breach::Freed(object) => {
            sentence!("{} was freed while the program could reach it", moment.object_label(object))
        }
        Breach::Dangling(slot, object) => {
            sentence!(
                "{} points at the emptied memory where {} lay",
                moment.named_slot(slot),
                moment.object_label(object)
            )
        }
        Breach::InTwoPlaces(object) => sentence!("{} exists twice", moment.object_label(object)),
        Breach::WrongPointer(slot, Some(object)) => {
            sentence!("{} should point at {}", moment.named_slot(slot), moment.object_label(object))
        }
        Breach::WrongPointer(slot, None) => sentence!("{} should be null", moment.named_slot(slot)),
    }
}

/// Says what has gone wrong at the steps that `is_recent` accepts, if anything has. A dangling pointer comes first.
fn harm(moment: &Moment, is_recent: impl Fn(usize) -> bool) -> Option<Sentence> {
    let mut breaches = [1, 0, 2].into_iter().filter_map(|check| moment.run.breaches[check]);
    let (_, breach) = breaches.find(|(step, _)| is_recent(*step as usize))?;
    Some(sentence!("But {}.", breach_in_words(moment, breach)))
}

pub fn checks(moment: &Moment) -> Vec<Check> {
    let outline = &moment.run.steps.outline;
    let has_stopped = outline.halt.is_some() && moment.step >= outline.last && moment.collection().is_some();
    let judge = |(name, breach): (&'static str, &Option<(u32, Breach)>)| {
        let breach = breach.filter(|(step, _)| *step as usize <= moment.step);
        let pending = has_stopped.then(|| "the run stops in the middle of a collection".into());
        Check::judge(name, breach.map(|(_, breach)| breach_in_words(moment, breach).into_plain()), pending)
    };
    CHECKS.into_iter().zip(&moment.run.breaches).map(judge).collect()
}
