//! The reducer of what a lecturer has given to be marked.

use super::action::MarkingAction;
use super::answers::Answers;
use super::session::sheet::SheetDraft;
use faultline_scene::link;
use faultline_service::classroom::marking::Batch;
use faultline_service::classroom::marking::files::{Collected, HandInFile};
use faultline_service::classroom::marking::roster::{ExactText, RosterChoices};
use faultline_service::worker::Request;
use std::rc::Rc;
use std::sync::Arc;

#[derive(Clone, Default)]
pub struct Marking {
    /// The text that has been pasted.
    pub hand_ins: Arc<str>,
    pub files: Arc<[HandInFile]>,
    /// The link of the sheet to mark against. Until one is given, the sheet that the lecturer is writing is used.
    pub given_sheet: Option<Arc<str>>,
    /// The file's name and the link of each sheet that came with the hand-ins. Since it may be a student's copy, such a
    /// sheet is used only when the lecturer chooses it.
    pub found_sheets: Vec<(String, String)>,
    /// The number of the one question to mark.
    pub question: Option<usize>,
    /// The name and the text of the gradebook's file.
    pub roster: Option<(String, Rc<ExactText>)>,
    pub roster_choices: RosterChoices,
    /// Whether the pasted text, and the files, are too long for the tab's storage and so would not survive a reload.
    pub is_text_at_risk: bool,
    pub are_files_at_risk: bool,
}

impl Marking {
    pub fn sheet_link(&self, own: &SheetDraft) -> Option<Arc<str>> {
        let of_own = || (!own.sheet.questions.is_empty()).then(|| link::write(&own.for_a_class()).into());
        self.given_sheet.clone().or_else(of_own).filter(|link| !link.trim().is_empty())
    }

    pub fn request(&self, own: &SheetDraft) -> Request {
        let (pasted, files) = (self.hand_ins.clone(), self.files.clone());
        Request::Mark(Batch { pasted, files, sheet: self.sheet_link(own), question: self.question })
    }

    /// Asks for the roster with the marks in it, once there are both.
    pub fn roster_request(&self, own: &SheetDraft, answers: &Answers) -> Option<Request> {
        let (_, roster) = self.roster.as_ref()?;
        let marks = answers.marks(&self.request(own))?.ok()?;
        Some(Request::Roster(roster.clone(), marks.clone(), self.roster_choices.clone()))
    }

    pub fn reduce(&mut self, action: MarkingAction) {
        let before = (self.hand_ins.clone(), self.files.clone());
        match action {
            MarkingAction::HandIns(text) => self.hand_ins = text.into(),
            MarkingAction::Sheet(link) => self.given_sheet = Some(link.into()),
            MarkingAction::Question(number) => self.question = number,
            MarkingAction::KeptText(is_kept) => self.is_text_at_risk = !is_kept,
            MarkingAction::KeptFiles(is_kept) => self.are_files_at_risk = !is_kept,
            MarkingAction::Collected(collected) => self.add(collected),
            MarkingAction::RemoveFiles => (self.files, self.question) = Default::default(),
            MarkingAction::RemoveRoster => (self.roster, self.roster_choices) = Default::default(),
            MarkingAction::Column(title) => self.roster_choices.column = Some(title),
            MarkingAction::Match(row, student) => {
                self.roster_choices.matches.retain(|(other, _)| *other != row);
                self.roster_choices.matches.extend(student.map(|student| (row, student)));
            }
        }
        if (&before.0, &before.1) != (&self.hand_ins, &self.files) {
            // The lecturer's matches go by the places of the rows, which may have moved.
            self.roster_choices.matches.clear();
        }
    }

    /// A file that is given again replaces the one of its name, so that a later export can be dropped on an earlier one.
    fn add(&mut self, Collected { files, sheets, roster }: Collected) {
        let is_kept = |old: &&HandInFile| !files.iter().any(|new| new.name == old.name && new.package == old.package);
        self.files = self.files.iter().filter(is_kept).chain(&files).cloned().collect();
        if !sheets.is_empty() {
            self.found_sheets = sheets;
        }
        if let Some((name, text)) = roster {
            (self.roster, self.roster_choices) = (Some((name, Rc::new(text))), RosterChoices::default());
        }
    }
}
