use super::event::Event;
use super::order::true_parent;
use super::run::Run;
use faultline_core::run::Quiz;

pub fn quiz(run: &Run, step: usize) -> Option<Quiz> {
    let (snapshot, instance) = (run.at(step), &run.history.instance);
    let node = |slot: u32| snapshot.node(slot as usize);
    let item = |slot: u32| node(slot).map(|node| instance.name(node.id).token()).unwrap_or_default();
    let parent = |slot: u32| if slot == 0 { String::new() } else { item(true_parent(slot as usize) as u32) };
    let (slot, (before, after), options, is_first) = match run.steps.event(step + 1)? {
        Event::Direction { slot, up } => {
            let below = if node(2 * slot + 1).is_some() {
                format!("{}|{}", item(2 * slot + 1), item(2 * slot + 2))
            } else {
                item(slot)
            };
            (slot, ("Which way does", "try to sift"), [("Up", parent(slot)), ("Down", below)], up)
        }
        // The step that chose to go up has just shown this very comparison.
        Event::CompareWithParent { will_swap: true, .. }
            if matches!(run.steps.event(step), Some(Event::Direction { .. })) =>
        {
            return None;
        }
        Event::CompareWithParent { slot, will_swap, .. } => {
            (slot, ("Does", "swap with its parent"), [("Swap", parent(slot)), ("Stay", item(slot))], will_swap)
        }
        Event::PickChild { slot, right } => (
            slot,
            ("Which child is", "compared with"),
            [("Left", item(2 * slot + 1)), ("Right", item(2 * slot + 2))],
            !right,
        ),
        Event::CompareWithChild { slot, child, will_swap, .. } => {
            (slot, ("Does", "swap with that child"), [("Swap", item(child)), ("Stay", item(slot))], will_swap)
        }
        _ => return None,
    };
    Some(Quiz::either(format!("{before} {} {after}?", instance.mention(node(slot)?)), options, is_first, step))
}
