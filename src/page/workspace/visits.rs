//! The entries of the browser's history. Each keeps the work as it was left, valid or not.

use super::cells::TypedCell;
use super::own_lesson::OwnLesson;
use super::work::{EditorMode, Work};
use crate::page::downloads::Downloads;
use crate::store::{Key, Store, Student};
use faultline_core::code::Code;
use faultline_scene::LabId;
use faultline_scene::link;
use faultline_scene::{Homework, Scene};
use faultline_service::classroom::sheet::links::front_page;
use serde::{Deserialize, Serialize};
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

/// Browsers keep no more entries than this.
const MOST_REMEMBERED: usize = 100;

/// Names an entry. The page counts on from a number that no earlier page in the same tab has used.
pub type VisitId = u64;

/// What is stored of an entry, so that it comes through a reload.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct KeptWork {
    pub link: String,
    pub editor: EditorMode,
    /// What was typed in the text view, or in one cell. No link holds that.
    pub text: Option<Arc<str>>,
    pub cell: Option<TypedCell>,
    #[serde(rename = "own_rules")]
    pub own_code: Option<Code>,
}

impl KeptWork {
    pub fn of_link(link: String) -> Self {
        Self { link, editor: EditorMode::Simple, text: None, cell: None, own_code: None }
    }

    pub fn new(link: String, work: &Work) -> Self {
        let text = work.typed_text().map(Arc::from);
        Self { link, editor: work.editor, text, cell: work.typed.clone(), own_code: work.own_code.clone() }
    }

    /// What is stored in place of this entry once a student has removed their work. None if it holds none of that.
    pub fn without_work_of(&self, student: Student) -> Option<Self> {
        Some(Self::of_link(link::write(&without_work_of(student, &link::read(&self.link).ok()?)?)))
    }
}

/// The front page of the sheet, with no name and no answers, if the scene holds this student's work on it.
pub fn without_work_of(student: Student, scene: &Scene) -> Option<Scene> {
    let homework = scene.homework().filter(|homework| Student::of(homework) == Some(student))?;
    Some(Scene { embed: scene.embed, ..front_page(scene.lab, Homework::new(homework.sheet.clone())) })
}

/// What a page starts with: the store, and what earlier pages in the same tab have left.
#[derive(Clone, Default)]
pub struct Session {
    pub unused_visit: VisitId,
    /// The latest work in each lab.
    pub labs: HashMap<LabId, Rc<KeptWork>>,
    pub store: Store,
    pub downloads: Downloads,
    /// The sheet that the lecturer had open.
    pub open_sheet: Option<Key>,
    /// What the lecturer has given to be marked, and the link of the sheet to mark it against.
    pub hand_ins: Arc<str>,
    pub given_sheet: Option<Arc<str>>,
}

#[derive(Clone)]
pub struct LeftWork {
    pub work: Work,
    pub lesson: OwnLesson,
}

#[derive(Clone, Default)]
pub struct Visits {
    pub current: VisitId,
    unused: VisitId,
    /// The one that was left last comes last.
    left: Vec<(VisitId, Rc<LeftWork>)>,
}

impl Visits {
    pub fn counting_from(unused: VisitId) -> Self {
        Self { unused, ..Self::default() }
    }

    pub fn left_work_mut(&mut self) -> impl Iterator<Item = &mut Work> {
        self.left.iter_mut().map(|(_, left)| &mut Rc::make_mut(left).work)
    }

    /// Goes to an earlier entry, or to a new one, and gives the work that was left there.
    pub fn go(&mut self, to: Option<VisitId>, leaving: Option<LeftWork>) -> Option<Rc<LeftWork>> {
        self.left.retain(|(id, _)| *id != self.current);
        self.left.extend(leaving.map(|work| (self.current, Rc::new(work))));
        self.left.drain(..self.left.len().saturating_sub(MOST_REMEMBERED));
        self.unused += 1;
        self.current = to.unwrap_or(self.unused);
        self.left.iter().find(|(id, _)| *id == self.current).map(|(_, work)| work.clone())
    }
}
