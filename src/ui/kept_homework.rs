//! A student's work on a sheet takes days, so it is kept beyond the tab: once under their name, and once as the latest.

use super::scripts;
use crate::classroom::seeds::hash;
use crate::formats::link;
use crate::scene::Scene;
use std::cell::RefCell;

thread_local! {
    /// The key and the link that this tab stored last, for as long as it shows that homework.
    static OWN: RefCell<Option<(String, String)>> = const { RefCell::new(None) };
}

fn key(sheet: &str, student: Option<&str>) -> String {
    format!("homework-{}-{}", hash(sheet), hash(student.unwrap_or_default()))
}

/// With no name, it is the latest work of anyone.
pub fn find(sheet: &str, student: Option<&str>) -> Option<Scene> {
    link::read(&scripts::kept_for_good(&key(sheet, student))?).ok()
}

/// For each scene that the address is given.
pub fn keep(scene: &Scene, link: &str) {
    let before = OWN.take();
    let Some((homework, student)) = scene.homework().and_then(|work| Some((work, work.student.as_deref()?))) else {
        return;
    };
    let own = (key(&homework.sheet, Some(student)), link.to_string());
    // A lecturer opens other people's hand-ins, which are not work to go on with.
    if homework.is_handed_in && scripts::kept_for_good(&own.0).is_none() {
        return;
    }
    // Storing the same again would undo what another tab has done since.
    if before.as_ref() != Some(&own) {
        scripts::keep_for_good(&own.0, link);
        scripts::keep_for_good(&key(&homework.sheet, None), link);
    }
    OWN.set(Some(own));
}

/// The open homework, if another tab has worked on it since this one did.
pub fn from_another_tab() -> Option<Scene> {
    let (key, own) = OWN.with_borrow(Clone::clone)?;
    link::read(&scripts::kept_for_good(&key).filter(|kept| *kept != own)?).ok()
}
