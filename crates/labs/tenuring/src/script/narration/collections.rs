//! The sentences of the steps of a collection.

use super::statements::garbage;
use super::{Told, harm};
use crate::conditions;
use crate::instance::Object;
use crate::moves;
use crate::script::events::{CollectionRecord, Event, Fate, Method};
use crate::script::memory::{BlockId, Slot, Space};
use crate::script::moment::Moment;
use crate::threshold_words::ThresholdWords;
use crate::words::amount;
use faultline_base::sentence::strong;
use faultline_base::words::{count, relation};
use faultline_base::{Sentence, sentence};

pub fn step(moment: &Moment, collection: &CollectionRecord, event: Event) -> Told {
    let sentence = match event {
        Event::Visit { slot, block, fate, is_moved } => {
            return visit(moment, collection, slot, block, (fate, is_moved));
        }
        Event::Threshold(event) => return threshold(moment, collection, event),
        Event::Mark { slot, block } => {
            sentence!(
                "{} points at {}. That object is in use, so the collector marks it.",
                moment.named_slot(slot),
                moment.named(block)
            )
        }
        Event::Sweep { block } if moment.is_freed(block) => {
            sentence!("The sweep comes to {}. It has no mark, so it is freed, and leaves a gap.", moment.named(block))
        }
        Event::Sweep { block } => {
            sentence!("The sweep comes to {}. It is marked, so it stays where it is.", moment.named(block))
        }
        Event::Freed => freed(moment, collection),
        Event::Packed => packed(moment, collection),
        _ => begin(moment, collection),
    };
    (sentence, None)
}

fn begin(moment: &Moment, collection: &CollectionRecord) -> Sentence {
    let opening = match (collection.method, collection.waiting_size) {
        (Method::Minor, Some(size)) => {
            sentence!("Eden has no room for {} more, so a {} begins.", amount(size), strong("minor collection"))
        }
        (Method::Minor, None) => {
            sentence!(
                "A {} begins. It looks only at Eden and the survivor space, the young generation.",
                strong("minor collection")
            )
        }
        (Method::Full, _) => sentence!("A {} begins. It looks at the old objects too.", strong("full collection")),
        (Method::Copying, _) => "A collection begins. It copies all that the roots lead to.".into(),
        (Method::MarkSweep, _) => "A collection begins. First it marks all that the roots lead to.".into(),
    };
    let is_young = |block| collection.method != Method::Minor || moment.block(block).space != Space::Old;
    let hint = garbage(moment, is_young).map(|garbage| sentence!("{garbage} garbage, since no root leads there."));
    Sentence::paragraph(&[&opening, &hint.unwrap_or_default()])
}

fn visit(
    moment: &Moment,
    collection: &CollectionRecord,
    slot: Slot,
    block: BlockId,
    (fate, is_moved): (Fate, bool),
) -> Told {
    let (code, settings) = (&moment.run.code, moment.run.script.settings);
    let name = moment.read(slot).map(|now| moment.named(now)).unwrap_or_default();
    let source = match slot.holder {
        None => sentence!("The root {}", moment.named_slot(slot)),
        Some(holder) if holder < collection.first_copy && moment.is_garbage(holder) => {
            sentence!("The dead but remembered {}", moment.named(holder))
        }
        Some(holder) if holder < collection.first_copy => sentence!("The remembered {}", moment.named(holder)),
        Some(_) => moment.named_slot(slot),
    };
    if is_moved {
        let call = conditions::forwarded(true);
        let decision = match fate {
            Fate::Forwarded => sentence!("its {} gives the new address", strong("forwarding pointer")),
            _ => strong("it is copied once more"),
        };
        return (
            sentence!("{source} points at {name}, which has moved already{} {decision}.", code.connective(call)),
            Some(call),
        );
    }
    if collection.method == Method::Copying {
        let to = moment.space_name(collection.to_space());
        let sentence = sentence!(
            "{source} points at {name}, which has not moved yet. It is copied to {to}, and leaves a forwarding pointer."
        );
        return (sentence, Some(conditions::forwarded(false)));
    }
    let survivor = &Object::unlisted(moment.block(block).age.into(), moment.size(block));
    let threshold = collection.threshold_in_use;
    let used = moment.run.memory.usage_at(collection.to_space(), moment.step - 1).bytes;
    let (promote, stay) = (conditions::promote(survivor, threshold), conditions::stay(survivor, threshold));
    let fits = conditions::fits(used, survivor, settings, collection.desired);
    let wrong_about_age = [promote, stay].into_iter().find(|&call| !code.is_right_on(call));
    let against = relation(survivor.age.into(), threshold.into(), ["below", "at", "above"]);
    let age = sentence!("Its age, {}, is {against} the threshold of {threshold}", survivor.age);
    let (fact, call, decision) = match (fate, wrong_about_age) {
        (Fate::LeftBehind, call) => (age, call.unwrap_or(promote), strong("it is not moved at all")),
        (Fate::Doubled, call) => (age, call.unwrap_or(promote), strong("it is promoted and copied too")),
        (Fate::Promoted, _) => (age, promote, sentence!("it is {} to the old generation", strong("promoted"))),
        (Fate::Overflowed, _) => {
            let room = amount(settings.capacity.saturating_sub(used));
            (
                sentence!("It takes {}, and the survivor space has {room} left", amount(survivor.size)),
                fits,
                "it is promoted early".into(),
            )
        }
        (_, call) => {
            let (to, call) = (moment.space_name(collection.to_space()), call.unwrap_or(fits));
            let fact = if code.is_right_on(fits) { age } else { "It does not fit".into() };
            (fact, call, sentence!("it is copied to {to}, and its age goes up by 1"))
        }
    };
    (sentence!("{source} points at {name}. {fact}{} {decision}.", code.connective(call)), Some(call))
}

/// Names the objects that a collection frees, with the verb after them.
fn freed_objects(moment: &Moment, collection: &CollectionRecord) -> Option<String> {
    Some(match collection.freed[..] {
        [] => return None,
        [only] => format!("{} is", moment.object_label(only)),
        [one, other] => format!("{} and {} are", moment.object_label(one), moment.object_label(other)),
        _ => format!("{} are", count(collection.freed.len(), "object")),
    })
}

fn freed(moment: &Moment, collection: &CollectionRecord) -> Sentence {
    let freed = freed_objects(moment, collection);
    let (opening, closing) = match (collection.method, freed) {
        (Method::Minor | Method::Copying, freed) => {
            let from = moment.space_name(Space::Half(collection.from));
            let spaces =
                if collection.method == Method::Minor { format!("Eden and {from} are") } else { format!("{from} is") };
            let gone = freed.map(|freed| sentence!("{freed} freed without having been touched."));
            (sentence!("No pointer is left to follow, so {spaces} emptied."), gone.unwrap_or_default())
        }
        (_, None) => ("Every object was marked, so the collection frees nothing.".into(), Sentence::default()),
        (Method::MarkSweep, Some(freed)) => {
            (sentence!("The sweep is over. {freed} gone, and no object has moved."), Sentence::default())
        }
        (Method::Full, Some(freed)) => {
            let lesson = match (collection.kept_alive, collection.dead_old) {
                (Some((old, young)), _) => sentence!(
                    "The dead old {} had kept {} alive, since a minor collection trusts every old object.",
                    moment.named(old),
                    moment.named(young)
                ),
                (None, 0) => Sentence::default(),
                (None, dead) => sentence!(
                    "{} had died in the old generation, where no minor collection looks.",
                    count(dead, "object")
                ),
            };
            (sentence!("{freed} not marked, and so freed."), lesson)
        }
    };
    Sentence::paragraph(&[&opening, &harm(moment, |step| step == moment.step).unwrap_or(closing)])
}

fn packed(moment: &Moment, collection: &CollectionRecord) -> Sentence {
    let packed = match collection.promoted.len() {
        0 => "What is left is packed together in the old generation.".into(),
        young => sentence!(
            "What is left is packed together in the old generation, including {}. The pointers are updated.",
            count(young, "young object")
        ),
    };
    Sentence::paragraph(&[&packed, &harm(moment, |step| step == moment.step).unwrap_or_default()])
}

fn threshold(moment: &Moment, collection: &CollectionRecord, event: moves::Event) -> Told {
    let Some(list) = moment.survivor_list() else { return Told::default() };
    let (code, settings) = (&moment.run.code, moment.run.script.settings);
    let words = ThresholdWords { code, settings, ages: &list.ages, desired: collection.desired };
    let (sentence, call) = match event {
        moves::Event::Desired(_) => words.desired(),
        moves::Event::Age { age, crossed } => words.age(age, crossed),
        _ => {
            let crossed = event == moves::Event::Threshold { crossed: true };
            return (ThresholdWords::found(collection.threshold, crossed, true), None);
        }
    };
    (sentence, Some(call))
}
