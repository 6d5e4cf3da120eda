//! What has to come through a reload. `web/page/recovery.js` holds it in the tab's own storage.

use super::scripts;
use crate::base::value::to_json;
use crate::draft::typed::from_value;
use crate::labs::LabId;
use crate::page::workspace::{KeptWork, Session, VisitId};
use crate::text::json;
use std::rc::Rc;

/// So many visits to a millisecond keep the pages of one tab from ever using the same number.
const VISITS_A_MILLISECOND: u64 = 100;

pub fn session() -> Session {
    let latest_in = |lab: LabId| Some((lab, parsed(scripts::kept_in_lab(lab.id()))?));
    Session {
        unused_visit: js_sys::Date::now() as u64 * VISITS_A_MILLISECOND,
        labs: LabId::all().filter_map(latest_in).collect(),
        lesson: scripts::kept_lesson().map(Into::into),
    }
}

pub fn kept_at(visit: VisitId) -> Option<Rc<KeptWork>> {
    parsed(scripts::kept_work(visit as f64))
}

/// Tells whether there was room.
pub fn keep(visit: VisitId, lab: LabId, work: &KeptWork) -> bool {
    scripts::keep_work(visit as f64, lab.id(), &to_json(work))
}

fn parsed(json: Option<String>) -> Option<Rc<KeptWork>> {
    from_value(&json::parse(&json?).ok()?).ok().map(Rc::new)
}
