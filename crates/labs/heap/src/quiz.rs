use super::event::Event;
use super::order::true_parent;
use super::run::HeapRecording;
use faultline_core::run::Quiz;

pub fn quiz(run: &HeapRecording, step: usize) -> Option<Quiz> {
    let snapshot = run.at(step);
    let instance = &run.history.instance;
    let node = |index: u32| snapshot.node(index as usize);
    let item = |index: u32| node(index).map(|node| instance.name(node.id).token()).unwrap_or_default();
    let parent = |index: u32| if index == 0 { String::new() } else { item(true_parent(index as usize) as u32) };
    let (index, (before, after), options, is_first) = match run.steps.event(step + 1)? {
        Event::Direction { index, up } => {
            let below = if node(2 * index + 1).is_some() {
                format!("{}|{}", item(2 * index + 1), item(2 * index + 2))
            } else {
                item(index)
            };
            (index, ("Which way does", "try to sift"), [("Up", parent(index)), ("Down", below)], up)
        }
        // The step that chose to sift up has just shown this comparison, so there is nothing to ask.
        Event::CompareWithParent { will_swap: true, .. }
            if matches!(run.steps.event(step), Some(Event::Direction { .. })) =>
        {
            return None;
        }
        Event::CompareWithParent { index, will_swap, .. } => {
            (index, ("Does", "swap with its parent"), [("Swap", parent(index)), ("Stay", item(index))], will_swap)
        }
        Event::PickChild { index, right } => (
            index,
            ("Which child is", "compared with"),
            [("Left", item(2 * index + 1)), ("Right", item(2 * index + 2))],
            !right,
        ),
        Event::CompareWithChild { index, child, will_swap, .. } => {
            (index, ("Does", "swap with that child"), [("Swap", item(child)), ("Stay", item(index))], will_swap)
        }
        _ => return None,
    };
    Some(Quiz::either(format!("{before} {} {after}?", instance.mention(node(index)?)), options, is_first, step))
}
