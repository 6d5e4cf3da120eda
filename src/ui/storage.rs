//! What has to come through a reload, but need not outlast the tab. `web/page/recovery.js` holds the work of each
//! entry of the history.

use super::browser_storage::with_places;
use super::scripts;
use super::sender::Sender;
use crate::page::action::MarkingAction;
use crate::page::downloads::Downloads;
use crate::page::state::State;
use crate::page::workspace::{KeptWork, Session, VisitId};
use crate::store::{Key, Store};
use faultline_base::value::to_json;
use faultline_core::draft::typed::from_value;
use faultline_core::text::json;
use faultline_scene::LabId;
use std::rc::Rc;
use yew::prelude::*;

const OPEN_SHEET: &str = "open sheet";
/// Hand-ins are other people's work, so they are not left on the computer once the tab is closed.
const HAND_INS: &str = "hand-ins";
const GIVEN_SHEET: &str = "sheet to mark against";
/// So many visits to a millisecond keep the pages of one tab from ever using the same number.
const VISITS_A_MILLISECOND: u64 = 100;

pub fn session(downloads: Downloads) -> Session {
    // Homework goes from lab to lab in one entry of the history.
    let is_in = |lab: LabId, kept: &KeptWork| kept.link.starts_with(&format!("#/{}", lab.id()));
    let latest_in = |lab: LabId| Some((lab, parsed(scripts::kept_in_lab(lab.id())).filter(|kept| is_in(lab, kept))?));
    let first_id = (js_sys::Math::random() * 1e15) as u64;
    Session {
        downloads,
        unused_visit: js_sys::Date::now() as u64 * VISITS_A_MILLISECOND,
        labs: LabId::all().filter_map(latest_in).collect(),
        store: with_places(|places| Store::open(places, first_id)),
        open_sheet: kept_in_tab(OPEN_SHEET).as_deref().and_then(Key::read),
        hand_ins: kept_in_tab(HAND_INS).unwrap_or_default().into(),
        given_sheet: kept_in_tab(GIVEN_SHEET).map(Into::into),
    }
}

pub fn kept_at(visit: VisitId) -> Option<Rc<KeptWork>> {
    parsed(scripts::kept_work(visit as f64))
}

/// Tells whether there was room.
pub fn keep(visit: VisitId, lab: LabId, work: &KeptWork) -> bool {
    scripts::keep_work(visit as f64, lab.id(), &to_json(work))
}

fn kept_in_tab(what: &str) -> Option<String> {
    with_places(|places| places.tab.get(&places.name_of(what)))
}

/// Tells whether there was room. If not, the old text is gone too, so that it cannot come back in place of the new one.
fn keep_in_tab(what: &str, text: Option<&str>) -> bool {
    with_places(|places| {
        let name = places.name_of(what);
        places.tab.remove(&name);
        text.is_none_or(|text| places.tab.set(&name, text))
    })
}

/// Keeps the lecturer's choice of sheet and their hand-ins through a reload, and takes work that a student has removed
/// out of the entries of the history.
#[hook]
pub fn use_tab_storage(state: &State, sender: &Sender) {
    use_effect_with(state.own_sheet.key, |key| _ = keep_in_tab(OPEN_SHEET, key.map(Key::spelling).as_deref()));

    let (marking, sender) = (&state.marking, sender.clone());
    let was_at_risk = marking.is_at_risk;
    use_effect_with((marking.hand_ins.clone(), marking.given_sheet.clone()), move |(hand_ins, sheet)| {
        keep_in_tab(GIVEN_SHEET, sheet.as_deref());
        let is_kept = keep_in_tab(HAND_INS, Some(&**hand_ins).filter(|text| !text.is_empty()));
        if is_kept == was_at_risk {
            sender.send(MarkingAction::Kept(is_kept));
        }
    });

    use_effect_with(state.keeping.removed.clone(), |removed| {
        let Some(student) = removed.last() else { return };
        for visit in scripts::kept_visits() {
            if let Some(blank) = kept_at(visit as VisitId).and_then(|kept| kept.without_work_of(*student)) {
                scripts::replace_work(visit, &to_json(&blank));
            }
        }
    });
}

fn parsed(json: Option<String>) -> Option<Rc<KeptWork>> {
    from_value(&json::parse(&json?).ok()?).ok().map(Rc::new)
}
