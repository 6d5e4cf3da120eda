//! The reducer of what lies over the page.

use super::action::{Action, Change, Dialog, DialogAction, Editing, FileAction, Notice};

#[derive(Clone, Default)]
pub struct Dialogs {
    pub open: Option<Dialog>,
    pub notice: Option<Notice>,
}

impl Dialogs {
    pub fn react_to(&mut self, action: &Action) {
        match action {
            Action::Navigation(_) | Action::File(FileAction::Opened(_)) => *self = Self::default(),
            _ if action.replaces_input() => *self = Self::default(),
            Action::Editing(Editing::Change(Change::Activity(_))) => self.open = None,
            _ => {}
        }
    }

    pub fn reduce(&mut self, action: DialogAction) {
        match action {
            DialogAction::Open(dialog) => self.open = Some(dialog),
            DialogAction::Close => self.open = None,
            DialogAction::Notify(notice) => *self = Self { open: None, notice: Some(notice) },
            DialogAction::Dismiss => self.notice = None,
        }
    }
}
