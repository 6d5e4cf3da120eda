//! The sentences of the steps outside a collection.

use super::{Told, harm};
use crate::conditions;
use crate::script::events::Event;
use crate::script::input::Collector;
use crate::script::memory::{BlockId, Slot, Space};
use crate::script::moment::Moment;
use crate::words::amount;
use faultline_base::number::grouped;
use faultline_base::sentence::{monospace, strong};
use faultline_base::words::count;
use faultline_base::{Sentence, sentence};

pub fn start(moment: &Moment) -> Sentence {
    let script = &moment.run.script;
    if script.program.instructions.is_empty() {
        return sentence!("The program is empty. Type a line such as {}.", monospace("a = new Node"));
    }
    let collector = match script.collector {
        Collector::Generational => {
            sentence!("New objects go to {}, which holds {}.", strong("Eden"), amount(script.eden))
        }
        Collector::MarkSweep => "A collection marks all that they lead to, and frees the rest.".into(),
        Collector::Copying => "A collection copies all that they lead to into the other space.".into(),
        Collector::Counting => "Each object counts the pointers to it, and is freed when the last one goes.".into(),
    };
    sentence!("Memory is empty. The program’s variables are called the {}. {collector}", strong("roots"))
}

pub fn store(moment: &Moment, slot: Slot, has_twin: bool) -> Sentence {
    let (name, pointer) = (moment.named_slot(slot), moment.read(slot));
    let stored = match pointer {
        None => sentence!("{name} is now null."),
        Some(block) if moment.block(block).placed as usize == moment.step => {
            let (size, space) = (amount(moment.size(block)), moment.space_name(moment.block(block).space));
            sentence!("{name} now points at the new {}, which takes {size} in {space}.", moment.named(block))
        }
        Some(block) if moment.is_freed(block) => sentence!("{name} now holds a copy of a dangling pointer."),
        Some(block) if moment.collector() == Collector::Counting => {
            sentence!("{name} now points at {}, whose count goes up to {}.", moment.named(block), moment.count(block))
        }
        Some(block) => sentence!("{name} now points at {}.", moment.named(block)),
    };
    let before = moment.run.memory.read_at(slot, moment.step - 1).flatten();
    // Before a collection the student may be asked for the garbage, and its first step names it.
    let is_about_to_collect =
        matches!(moment.run.at(moment.step + 1).event, Some(Event::Begin | Event::NothingToCollect));
    let consequence = match (slot.holder, before) {
        (Some(holder), _) if has_twin => {
            sentence!("{} exists twice, and {}.", moment.label(holder), strong("the other copy misses this write"))
        }
        (_, Some(before)) if moment.is_garbage(before) && !is_about_to_collect => {
            sentence!("No root leads to {} any more, so it is {}.", moment.named(before), strong("garbage"))
        }
        _ => Sentence::default(),
    };
    Sentence::paragraph(&[&stored, &consequence])
}

pub fn barrier(moment: &Moment, slot: Slot, is_remembered: bool) -> Told {
    let (Some(holder), Some(target)) = (slot.holder, moment.read(slot)) else { return Told::default() };
    let is_young = moment.block(target).space != Space::Old;
    let call = conditions::barrier(is_young);
    let decision = if is_remembered {
        sentence!("the write barrier puts it in the {}, where minor collections look", strong("remembered set"))
    } else {
        "the write barrier does nothing".into()
    };
    let (holder, target, age) = (moment.named(holder), moment.named(target), if is_young { "young" } else { "old" });
    (
        sentence!(
            "{holder} is old and now points at the {age} {target}{} {decision}.",
            moment.run.code.connective(call)
        ),
        Some(call),
    )
}

pub fn release(moment: &Moment, slot: Slot, block: BlockId) -> Sentence {
    let cause = match slot.holder.filter(|&holder| moment.is_freed(holder)) {
        Some(holder) => sentence!("The freed {} pointed at", moment.named(holder)),
        None => sentence!("{} used to point at", moment.named_slot(slot)),
    };
    let outcome = match moment.count(block) {
        0 => "Nothing points at it, so it is freed at once.",
        _ if moment.is_garbage(block) => "It stays, because other garbage points at it.",
        _ => "It stays.",
    };
    sentence!("{cause} {}, whose count falls to {}. {outcome}", moment.named(block), strong(moment.count(block)))
}

/// Names the garbage that is in memory. Returns None if there is none, or too much memory to tell.
pub fn garbage(moment: &Moment, is_wanted: impl Fn(BlockId) -> bool) -> Option<Sentence> {
    let blocks: Vec<BlockId> = moment.survey()?.garbage.iter().copied().filter(|&block| is_wanted(block)).collect();
    let names = match blocks[..] {
        [] => return None,
        [only] => return Some(sentence!("{} is", moment.named(only))),
        [one, other] => sentence!("{} and {}", moment.named(one), moment.named(other)),
        _ => count(blocks.len(), "object").into(),
    };
    Some(sentence!("{names} are"))
}

pub fn nothing_to_collect(moment: &Moment) -> Sentence {
    let leak = garbage(moment, |_| true)
        .map(|garbage| sentence!("{garbage} garbage, but a {} keeps every count above 0.", strong("cycle")));
    Sentence::paragraph(&[
        &sentence!("Reference counting has no collections, so {} does nothing.", monospace("gc")),
        &leak.unwrap_or_default(),
    ])
}

/// Gives a clause on what memory holds, to follow the name of a collector.
pub fn state_of_memory(moment: &Moment) -> String {
    let Some(survey) = moment.survey() else { return count(moment.blocks_in_use(), "object") };
    let in_use = survey.blocks.iter().filter(|&&block| moment.is_in_use(block)).count();
    let objects = count(in_use, "object");
    match survey.garbage.len() {
        0 => format!("{objects}, no garbage"),
        1 if in_use == 1 => format!("{objects}, which is garbage"),
        garbage => format!("{objects}, {garbage} of them garbage"),
    }
}

pub fn done(moment: &Moment) -> Sentence {
    let (made, left) = (count(moment.run.objects.all.len(), "object"), moment.blocks_in_use());
    let waiting = garbage(moment, |_| true).map(|garbage| match moment.collector() {
        Collector::Counting => sentence!("{garbage} garbage, and will never be freed: that is a {}.", strong("leak")),
        _ => sentence!("{garbage} garbage that no collection has freed yet."),
    });
    let remark = harm(moment, |_| true).or(waiting).unwrap_or_default();
    let left = grouped(left.into());
    Sentence::paragraph(&[&sentence!("The program ends. It has made {made}, and has {left} in memory."), &remark])
}
