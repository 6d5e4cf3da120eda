//! The reducer of the sheet that a lecturer is writing.

use super::action::{SheetAction, SheetField};
use crate::classroom::homework::links::for_a_class;
use crate::classroom::homework::sheet::{MOST_QUESTIONS, MOST_VERSIONS, Question, Sheet};
use crate::classroom::homework::sheet_file;
use crate::scene::Scene;
use crate::worker::Request;
use std::rc::Rc;

#[derive(Clone, Default)]
pub struct OwnSheet {
    pub sheet: Rc<Sheet>,
    /// As it was just before a question was removed, or another sheet took its place.
    pub earlier: Option<Rc<Sheet>>,
}

impl OwnSheet {
    pub fn is_full(&self) -> bool {
        self.sheet.questions.len() >= MOST_QUESTIONS
    }

    /// What students are given.
    pub fn markdown(&self) -> String {
        sheet_file::write(&self.sheet.tidied())
    }

    pub fn for_a_class(&self) -> Scene {
        for_a_class(&self.markdown())
    }

    /// Typing a title or a text leaves it the same, so that the worker is not asked again.
    pub fn vetting(&self) -> Request {
        Request::Vet(self.sheet.questions.iter().map(Question::without_words).collect())
    }

    pub fn reduce(&mut self, action: SheetAction) {
        let (before, earlier) = (self.sheet.clone(), self.earlier.take());
        let is_a_loss = matches!(action, SheetAction::Remove(..) | SheetAction::Replace(_));
        match action {
            SheetAction::Replace(sheet) => self.sheet = sheet,
            SheetAction::Restore => self.sheet = earlier.unwrap_or(before.clone()),
            other => _ = change(Rc::make_mut(&mut self.sheet), other),
        }
        self.earlier = Some(before).filter(|before| is_a_loss && **before != Sheet::default() && *before != self.sheet);
    }
}

/// None if the action is about something that is no longer there.
fn change(sheet: &mut Sheet, action: SheetAction) -> Option<()> {
    let questions = &mut sheet.questions;
    match action {
        SheetAction::Type(field, text) => *text_of(sheet, field)? = text,
        SheetAction::Choose(index, task) => questions.get_mut(index)?.task = task,
        SheetAction::ToggleVarying(index) => questions.get_mut(index)?.varies ^= true,
        SheetAction::ToggleKeeping(index, version, line) => {
            let keep = &mut questions.get_mut(index)?.versions.get_mut(version)?.keep;
            match keep.iter().position(|kept| *kept == line) {
                Some(place) => _ = keep.remove(place),
                None => keep.insert(keep.iter().take_while(|kept| **kept < line).count(), line),
            }
        }
        SheetAction::Add(new, None) if questions.len() < MOST_QUESTIONS => questions.push(*new),
        SheetAction::Add(new, Some(index)) => {
            let versions = &mut questions.get_mut(index)?.versions;
            versions.extend(new.versions);
            versions.truncate(MOST_VERSIONS);
        }
        SheetAction::MoveUp(index) if (1..questions.len()).contains(&index) => questions.swap(index - 1, index),
        SheetAction::Remove(index, version) => match &mut questions.get_mut(index)?.versions {
            versions if versions.len() == 1 => _ = questions.remove(index),
            versions if version < versions.len() => _ = versions.remove(version),
            _ => {}
        },
        _ => {}
    }
    Some(())
}

fn text_of(sheet: &mut Sheet, field: SheetField) -> Option<&mut String> {
    Some(match field {
        SheetField::Title => &mut sheet.title,
        SheetField::Intro => &mut sheet.intro,
        SheetField::QuestionTitle(index) => &mut sheet.questions.get_mut(index)?.title,
        SheetField::Text(index) => &mut sheet.questions.get_mut(index)?.text,
        SheetField::Points(index) => &mut sheet.questions.get_mut(index)?.points,
        SheetField::Limit(index, limit) => &mut sheet.questions.get_mut(index)?.limits.get_mut(limit)?.1,
    })
}
