//! The undo history of one document, sheet or lesson.

use crate::page::action::SheetField;
use faultline_base::Place;
use std::ops::RangeInclusive;
use std::rc::Rc;

/// A history has at most this many steps. The oldest one then gives way.
const DEPTH: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum UndoOrRedo {
    Undo,
    Redo,
}

/// A `Step` holds what is needed to go back to an earlier state, or on to a state that was undone.
pub struct UndoHistory<Step> {
    undo: Vec<Rc<Step>>,
    redo: Vec<Rc<Step>>,
    /// The latest change, for as long as the next one may be undone together with it.
    typing: Option<Typing>,
}

impl<Step> Default for UndoHistory<Step> {
    fn default() -> Self {
        Self { undo: Vec::new(), redo: Vec::new(), typing: None }
    }
}

impl<Step> Clone for UndoHistory<Step> {
    fn clone(&self) -> Self {
        Self { undo: self.undo.clone(), redo: self.redo.clone(), typing: self.typing.clone() }
    }
}

impl<Step> UndoHistory<Step> {
    pub fn offers(&self, direction: UndoOrRedo) -> bool {
        match direction {
            UndoOrRedo::Undo => !self.undo.is_empty(),
            UndoOrRedo::Redo => !self.redo.is_empty(),
        }
    }

    /// Notes a change. Unless it continues the typing of the last one, `before` is called to make its step, and is
    /// given the step before that.
    pub fn record(&mut self, typing: Option<Typing>, before: impl FnOnce(Option<&Step>) -> Step) {
        let is_continued = typing.as_ref().zip(self.typing.as_ref()).is_some_and(|(now, last)| now.continues(last));
        if !is_continued {
            let step = before(self.undo.last().or(self.redo.last()).map(|step| &**step));
            self.undo.push(Rc::new(step));
            if self.undo.len() > DEPTH {
                self.undo.remove(0);
            }
        }
        self.redo.clear();
        self.typing = typing;
    }

    /// Makes the next change a step of its own.
    pub fn end_step(&mut self) {
        self.typing = None;
    }

    /// Takes the latest step in a direction. `way_back` makes the step that leads back to the present state.
    pub fn take(&mut self, direction: UndoOrRedo, way_back: impl FnOnce(&Step) -> Step) -> Option<Rc<Step>> {
        self.end_step();
        let (from, to) = match direction {
            UndoOrRedo::Undo => (&mut self.undo, &mut self.redo),
            UndoOrRedo::Redo => (&mut self.redo, &mut self.undo),
        };
        let step = from.pop()?;
        to.push(Rc::new(way_back(&step)));
        Some(step)
    }

    /// Forgets all that can be redone, and each step to undo for which `stays` does not hold.
    pub fn keep_only(&mut self, stays: impl Fn(&Step) -> bool) {
        self.undo.retain(|step| stays(step));
        self.redo.clear();
        self.end_step();
    }
}

/// A change that is one of a series, all of which are undone together.
#[derive(Clone)]
pub enum Typing {
    /// A keystroke in a cell of the table, or a move of that cell's slider.
    Cell(Place),
    Condition(&'static str),
    Drag,
    /// A keystroke in the field with this index in a question's form.
    Answer(usize),
    Sheet(SheetField),
    /// A keystroke in the input's text, or in a lesson.
    Text(Keystroke),
    Python(Keystroke),
}

impl Typing {
    fn continues(&self, last: &Self) -> bool {
        match (self, last) {
            (Self::Cell(now), Self::Cell(last)) => now == last,
            (Self::Condition(now), Self::Condition(last)) => now == last,
            (Self::Sheet(now), Self::Sheet(last)) => now == last,
            (Self::Answer(now), Self::Answer(last)) => now == last,
            (Self::Drag, Self::Drag) => true,
            (Self::Text(now), Self::Text(last)) | (Self::Python(now), Self::Python(last)) => {
                now.is_one_key && now.removed.contains(&last.caret)
            }
            _ => false,
        }
    }
}

/// The stretch in which a text differs from the text before it. Positions are counted in bytes.
#[derive(Clone)]
pub struct Keystroke {
    /// The stretch of the old text that is gone, including the positions at both its ends.
    removed: RangeInclusive<usize>,
    /// The position in the new text at which the added characters end.
    caret: usize,
    /// Whether exactly one character was typed or deleted, other than the end of a line.
    is_one_key: bool,
    /// Whether most of a longer text went at once, as when all of it is selected and something else is pasted.
    pub replaces_the_text: bool,
}

impl Keystroke {
    const LONGER_TEXT: usize = 10;

    pub fn between(old: &str, new: &str) -> Self {
        let start = bytes_in_common(&mut old.chars().zip(new.chars()));
        let end = bytes_in_common(&mut old[start..].chars().rev().zip(new[start..].chars().rev()));
        let removed = &old[start..old.len() - end];
        let added = &new[start..new.len() - end];
        let mut changed = removed.chars().chain(added.chars());
        Self {
            removed: start..=start + removed.len(),
            caret: start + added.len(),
            is_one_key: changed.next().is_some_and(|c| c != '\n') && changed.next().is_none(),
            replaces_the_text: removed.len() >= Self::LONGER_TEXT && removed.len() * 2 > old.len(),
        }
    }
}

fn bytes_in_common(pairs: &mut dyn Iterator<Item = (char, char)>) -> usize {
    pairs.take_while(|(a, b)| a == b).map(|(a, _)| a.len_utf8()).sum()
}
