//! What has to come through a reload. `web/page/recovery.js` holds it in the tab's own storage, and
//! the lecturer's sheet in the browser's.

use super::scripts;
use crate::base::value::to_json;
use crate::classroom::homework::sheet::Sheet;
use crate::classroom::homework::sheet_file;
use crate::draft::typed::from_value;
use crate::labs::LabId;
use crate::page::workspace::{KeptWork, Session, VisitId};
use crate::text::json;
use std::rc::Rc;
use yew::prelude::*;

const OWN_SHEET: &str = "sheet";
/// So many visits to a millisecond keep the pages of one tab from ever using the same number.
const VISITS_A_MILLISECOND: u64 = 100;

pub fn session() -> Session {
    // Homework goes from lab to lab in one entry of the history.
    let is_in = |lab: LabId, kept: &KeptWork| kept.link.starts_with(&format!("#/{}", lab.id()));
    let latest_in = |lab: LabId| Some((lab, parsed(scripts::kept_in_lab(lab.id())).filter(|kept| is_in(lab, kept))?));
    Session {
        unused_visit: js_sys::Date::now() as u64 * VISITS_A_MILLISECOND,
        labs: LabId::all().filter_map(latest_in).collect(),
        lesson: scripts::kept_lesson().map(Into::into),
        sheet: scripts::kept_for_good(OWN_SHEET)
            .and_then(|markdown| sheet_file::read(&markdown).ok())
            .unwrap_or_default()
            .into(),
    }
}

pub fn kept_at(visit: VisitId) -> Option<Rc<KeptWork>> {
    parsed(scripts::kept_work(visit as f64))
}

/// Tells whether there was room.
pub fn keep(visit: VisitId, lab: LabId, work: &KeptWork) -> bool {
    scripts::keep_work(visit as f64, lab.id(), &to_json(work))
}

/// Only a change is stored, so that opening another tab does not overwrite what is typed in this one.
#[hook]
pub fn use_kept_sheet(sheet: &Rc<Sheet>) {
    let stored = use_mut_ref(|| sheet.clone());
    if stored.replace(sheet.clone()) != *sheet {
        scripts::keep_for_good(OWN_SHEET, &sheet_file::write(sheet));
    }
}

fn parsed(json: Option<String>) -> Option<Rc<KeptWork>> {
    from_value(&json::parse(&json?).ok()?).ok().map(Rc::new)
}
