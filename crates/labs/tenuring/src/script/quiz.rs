//! The questions that a student who predicts a program's run is asked.

use super::events::{Event, Fate, Method};
use super::memory::{BlockId, Space};
use super::moment::{Moment, token};
use super::picture::space_token;
use crate::moves;
use faultline_core::run::Quiz;

/// Gives the question about the step after this moment, if that is a decision.
pub fn quiz(moment: &Moment) -> Option<Quiz> {
    let (step, next) = (moment.step, moment.run.at(moment.step + 1));
    let yes_or_no = |prompt: String, yes: bool| Some(Quiz::yes_or_no(prompt, yes, step));
    match next.event? {
        Event::Begin | Event::NothingToCollect => garbage(moment, &next),
        Event::Barrier { slot, is_remembered } => yes_or_no(
            format!("Does the write barrier put {} in the remembered set?", moment.label(slot.holder?)),
            is_remembered,
        ),
        Event::Visit { slot, block, fate, is_moved } => {
            let pointer = format!("{} points at {}", moment.named_slot(slot).plain(), moment.label(block));
            let collection = next.collection()?;
            if is_moved {
                return yes_or_no(format!("{pointer}. Is that copied now?"), fate != Fate::Forwarded);
            }
            let answer = match fate {
                _ if collection.method != Method::Minor => return None,
                Fate::Copied => 0,
                Fate::Promoted | Fate::Overflowed => 1,
                Fate::Forwarded | Fate::LeftBehind => 2,
                Fate::Doubled => 3,
            };
            let spaces = [("Survivor space", collection.to_space()), ("Old generation", Space::Old)];
            let options = spaces.map(|(label, space)| (label.into(), space_token(space)));
            // Only wrong code can give the last two answers.
            let others = ["Nowhere", "Both"].map(|label| (label.into(), String::new()));
            let options = options.into_iter().chain(others).take(if moment.run.code.is_correct() { 2 } else { 4 });
            let prompt = format!("{pointer}, of age {}. Where does that go?", moment.block(block).age);
            Some(Quiz { prompt, options: options.collect(), is_multiple: false, answer: 1 << answer, reveal: step + 1 })
        }
        Event::Mark { block, .. } => {
            let is_open = |&other: &BlockId| moment.is_in_use(other) && !moment.is_marked(other);
            choice(moment, "Which object is marked next?", false, &is_open, &|other| other == block)
        }
        Event::Release { block, .. } => {
            yes_or_no(format!("A pointer to {} has gone. Is it freed?", moment.label(block)), next.is_freed(block))
        }
        Event::Threshold(moves::Event::Age { age, crossed }) => {
            yes_or_no(format!("Is age {age} the threshold?"), crossed)
        }
        _ => None,
    }
}

/// Asks for the garbage among the objects that the next collection looks at, if there is any.
fn garbage(moment: &Moment, next: &Moment) -> Option<Quiz> {
    let is_minor = next.collection().is_some_and(|collection| collection.method == Method::Minor);
    let is_looked_at =
        |&block: &BlockId| moment.is_in_use(block) && !(is_minor && moment.block(block).space == Space::Old);
    let prompt = if is_minor { "Which of the young objects are garbage?" } else { "Which objects are garbage?" };
    choice(moment, prompt, true, &is_looked_at, &|block| moment.is_garbage(block))
}

/// Offers some of the blocks of a small memory. Returns None unless there are two or more, and one is right.
fn choice(
    moment: &Moment,
    prompt: &str,
    is_multiple: bool,
    is_offered: &dyn Fn(&BlockId) -> bool,
    is_right: &dyn Fn(BlockId) -> bool,
) -> Option<Quiz> {
    let offered: Vec<BlockId> = moment.survey()?.blocks.iter().copied().filter(is_offered).collect();
    let answer = (0..).zip(&offered).map(|(bit, &block)| u32::from(is_right(block)) << bit).sum();
    let options = offered.iter().map(|&block| (moment.label(block), token(block))).collect();
    (offered.len() > 1 && answer > 0).then(|| Quiz {
        prompt: prompt.into(),
        options,
        is_multiple,
        answer,
        reveal: moment.step + 1,
    })
}
