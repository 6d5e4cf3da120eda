use super::algorithm::Event;
use super::input::true_parent;
use super::run::Repaired;
use crate::engine::quiz::Quiz;

pub fn quiz(run: &Repaired, step: usize) -> Option<Quiz> {
    let record = |slot: u32| run.record(slot as usize, step);
    let item = |slot: u32| record(slot).map(|record| run.input.name(record.id).token()).unwrap_or_default();
    let parent = |slot: u32| if slot == 0 { String::new() } else { item(true_parent(slot as usize) as u32) };
    let (slot, asks, options, is_first) = match run.trace.event(step + 1)? {
        Event::Direction { slot, up } => {
            let below = if record(2 * slot + 1).is_some() {
                format!("{}|{}", item(2 * slot + 1), item(2 * slot + 2))
            } else {
                item(slot)
            };
            (slot, "which way does its repair go", [("Up", parent(slot)), ("Down", below)], up)
        }
        // The step that chose to go up has just shown this very comparison.
        Event::Rise { yes: true, .. } if matches!(run.trace.event(step), Some(Event::Direction { .. })) => return None,
        Event::Rise { slot, yes, .. } => {
            (slot, "does it swap with its parent", [("Swap", parent(slot)), ("Stay", item(slot))], yes)
        }
        Event::Pick { slot, right } => (
            slot,
            "which child is it compared with",
            [("Left", item(2 * slot + 1)), ("Right", item(2 * slot + 2))],
            !right,
        ),
        Event::Sink { slot, child, yes, .. } => {
            (slot, "does it swap with that child", [("Swap", item(child)), ("Stay", item(slot))], yes)
        }
        _ => return None,
    };
    Some(Quiz::either(format!("{}: {asks}?", run.label(record(slot)?)), options, is_first, step))
}
