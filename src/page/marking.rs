//! The reducer of what a lecturer has given to be marked.

use super::action::MarkingAction;
use super::own_sheet::OwnSheet;
use crate::formats::link;
use crate::worker::Request;
use std::sync::Arc;

#[derive(Clone, Default)]
pub struct Marking {
    pub hand_ins: Arc<str>,
    /// None until one is given, and the lecturer's own sheet stands in.
    sheet_link: Option<Arc<str>>,
    /// A sentence for each file that gave nothing.
    pub unread: Vec<String>,
}

impl Marking {
    pub fn sheet_link(&self, own: &OwnSheet) -> Option<Arc<str>> {
        let of_own = || (!own.sheet.questions.is_empty()).then(|| link::write(&own.for_a_class()).into());
        self.sheet_link.clone().or_else(of_own).filter(|link| !link.trim().is_empty())
    }

    pub fn request(&self, own: &OwnSheet) -> Request {
        Request::Mark(self.hand_ins.clone(), self.sheet_link(own))
    }

    pub fn reduce(&mut self, action: MarkingAction) {
        match action {
            MarkingAction::HandIns(text) => self.hand_ins = text.into(),
            MarkingAction::Sheet(link) => self.sheet_link = Some(link.into()),
            MarkingAction::Collected(collected) => {
                self.hand_ins = format!("{}\n{}", self.hand_ins.trim_end(), collected.hand_ins).trim_start().into();
                self.sheet_link = collected.sheet.map(Arc::from).or(self.sheet_link.take());
                self.unread = collected.unread;
            }
        }
    }
}
