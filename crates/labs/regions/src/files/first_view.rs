//! Chooses what the picture of a dump shows first.

use crate::algorithm::least_solution;
use crate::annotations::{LabelKind, most_telling};
use crate::instance::Instance;
use crate::schema::FIELDS;
use crate::view::{LABELS, LISTING, SOURCE, View, WHY};
use faultline_base::{Draft, Value, ViewOptions, list};
use faultline_core::draft::check::read_input;
use faultline_core::draft::typed::from_options;

/// Chooses the lifetime of a dump that is most worth a look: one with a conflict, or else that of a borrow.
pub fn choose_lifetime(draft: &Draft, view: &mut ViewOptions) {
    if view.has(LISTING.key) && !view.has(WHY.key) && !view.has(SOURCE.key) {
        let chosen = first_conflict(draft, &from_options(view)).or_else(|| first_borrow(view));
        view.set(WHY.key, chosen.map(|chosen| list![chosen]).into());
    }
}

fn first_conflict(draft: &Draft, view: &View) -> Option<Value> {
    let instance = Instance::new(read_input(&FIELDS, draft).ok()?).ok()?;
    let (least, _) = least_solution(&instance.graph);
    let &(lifetime, _) = instance.graph.forbidden.0.iter().find(|&&(lifetime, point)| least.holds(lifetime, point))?;
    let point = most_telling(least.hits(&instance.graph, lifetime), &instance, &view.listing)?;
    Some(list![instance.lifetime(lifetime), instance.point(point)])
}

fn first_borrow(view: &ViewOptions) -> Option<Value> {
    let is_borrow = |row: &&Value| row.at(1).text().map(LabelKind::of) == Some(LabelKind::Borrow);
    Some(list![view.get(LABELS.key).items().iter().find(is_borrow)?.at(0)])
}
