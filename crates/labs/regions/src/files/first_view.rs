use crate::algorithm::least_solution;
use crate::annotations::{TEMPORARY, most_telling};
use crate::form::FIELDS;
use crate::instance::Instance;
use crate::view::{LABELS, LISTING, SOURCE, View, WHY};
use faultline_base::ViewOptions;
use faultline_base::{Draft, Value, list};
use faultline_core::draft::check::read_input;
use faultline_core::draft::typed::from_options;

/// Chooses the region of a dump that is most worth a look: one with a violation, or else a borrow's.
pub fn choose_region(draft: &Draft, view: &mut ViewOptions) {
    if view.has(LISTING.key) && !view.has(WHY.key) && !view.has(SOURCE.key) {
        let chosen = first_violation(draft, &from_options(view)).or_else(|| first_borrow(view));
        view.set(WHY.key, chosen.map(|chosen| list![chosen]).into());
    }
}

fn first_violation(draft: &Draft, view: &View) -> Option<Value> {
    let instance = Instance::new(read_input(&FIELDS, draft).ok()?).ok()?;
    let (least, _) = least_solution(&instance.graph);
    let &(region, _) = instance.graph.forbidden.0.iter().find(|&&(region, point)| least.holds(region, point))?;
    let point = most_telling(least.hits(&instance.graph, region), &instance, &view.listing)?;
    Some(list![instance.region(region), instance.point(point)])
}

fn first_borrow(view: &ViewOptions) -> Option<Value> {
    let is_borrow = |row: &&Value| row.at(1).text().is_some_and(|label| label.starts_with('&') && label != TEMPORARY);
    Some(list![view.get(LABELS.key).items().iter().find(is_borrow)?.at(0)])
}
