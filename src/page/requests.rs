//! What the page wants to know from its worker, without the user having asked.

use super::action::Dialog;
use super::findings::search_request;
use super::homework::own_marks_request;
use super::program::fixes::fixes_request;
use super::state::State;
use faultline_core::code::Code;
use faultline_scene::link;
use faultline_scene::{Activity, LessonSource};
use faultline_service::worker::Request;

/// Gives the most urgent request that has no answer yet. `site` is the page's address without its fragment.
pub fn open_request(state: &State, site: &str) -> Option<Request> {
    let scene = state.session.shared_scene()?;
    let vetting = (state.dialogs.open == Some(Dialog::Sheet)).then(|| state.session.sheet.vetting());
    let roster = state.marking.roster_request(&state.session.sheet, &state.jobs.answers);
    let fixes = state.document().and_then(fixes_request);
    let material = match &scene.activity {
        Activity::Lesson { source, .. } => Some(Request::Lesson(source.clone())),
        Activity::Homework(homework) => Some(Request::Pose(homework.sheet.clone(), homework.student.clone())),
        _ => None,
    };
    let link = scene.is_large().then(|| Request::WriteLink(scene.rewound()));
    // In an exercise, the search would give the answer away.
    let baselines =
        [Some(Code::correct()), scene.compare.clone()].into_iter().flatten().filter(|_| scene.open_task().is_none());
    let searches = baselines.filter_map(|baseline| search_request(&scene, &baseline));
    let urgent = [vetting, roster, fixes, material, own_marks_request(&scene), qr_request(state, site), link];
    urgent.into_iter().flatten().chain(searches).find(|request| state.jobs.answers.get(request).is_none())
}

/// Asks for the QR code while presenting. The code leads to step 0, so that it holds still while people scan it.
pub fn qr_request(state: &State, site: &str) -> Option<Request> {
    let mut scene = state.scene().filter(|scene| state.display.is_presenting && !scene.is_large())?.rewound();
    let has_a_sheet = scene.homework().is_some_and(|homework| homework.sheet.markdown().is_some());
    if has_a_sheet || matches!(scene.activity, Activity::Lesson { source: LessonSource::Markdown(_), .. }) {
        // With the whole text of a lesson or a sheet, the code would be too fine to scan from a seat.
        scene.activity = Activity::Exploring;
    }
    Some(Request::QrCode(format!("{site}{}", link::write(&scene))))
}
