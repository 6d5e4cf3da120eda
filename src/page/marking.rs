//! The reducer of what a lecturer has given to be marked.

use super::action::MarkingAction;
use super::session::sheet::SheetDraft;
use faultline_scene::link;
use faultline_service::worker::Request;
use std::sync::Arc;

#[derive(Clone, Default)]
pub struct Marking {
    pub hand_ins: Arc<str>,
    /// The link of the sheet to mark against. Until one is given, the sheet that the lecturer is writing is used.
    pub given_sheet: Option<Arc<str>>,
    /// The file's name and the link of each sheet that came with the hand-ins. Since it may be a student's copy, such a
    /// sheet is used only when the lecturer chooses it.
    pub found_sheets: Vec<(String, String)>,
    /// Whether the hand-ins are too long for the tab's storage, and so would not survive a reload.
    pub is_at_risk: bool,
    /// A sentence for each file that gave nothing.
    pub unread: Vec<String>,
}

impl Marking {
    pub fn sheet_link(&self, own: &SheetDraft) -> Option<Arc<str>> {
        let of_own = || (!own.sheet.questions.is_empty()).then(|| link::write(&own.for_a_class()).into());
        self.given_sheet.clone().or_else(of_own).filter(|link| !link.trim().is_empty())
    }

    pub fn request(&self, own: &SheetDraft) -> Request {
        Request::Mark(self.hand_ins.clone(), self.sheet_link(own))
    }

    pub fn reduce(&mut self, action: MarkingAction) {
        match action {
            MarkingAction::HandIns(text) => self.hand_ins = text.into(),
            MarkingAction::Sheet(link) => self.given_sheet = Some(link.into()),
            MarkingAction::Kept(is_kept) => self.is_at_risk = !is_kept,
            MarkingAction::Collected(collected) => {
                self.hand_ins = format!("{}\n{}", self.hand_ins.trim_end(), collected.hand_ins).trim_start().into();
                self.found_sheets = collected.sheets;
                self.unread = collected.unread;
            }
        }
    }
}
