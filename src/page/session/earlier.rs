//! The inputs and the code that the user typed into a document, and that something else has since replaced.

use super::saved::SavedWork;
use super::work::Work;
use crate::store::record::fingerprint;
use faultline_base::words::{clipped, count};
use faultline_core::code::Code;
use faultline_scene::Scene;
use std::rc::Rc;

/// A document keeps this many earlier inputs, and as many pieces of earlier code. The oldest then gives way.
pub const MOST_KEPT: usize = 30;
const LONGEST_LABEL: usize = 44;

/// In both lists, what was replaced last comes first.
#[derive(Clone, Default)]
pub struct EarlierWork {
    pub inputs: Vec<Rc<EarlierInput>>,
    pub codes: Vec<Code>,
}

#[derive(Clone)]
pub struct EarlierInput {
    /// This work has only the input, and what was typed to make it.
    pub work: Work,
    pub label: String,
    /// The input as the tab's storage has it. A large one is not stored.
    pub(super) saved: Option<SavedWork>,
    /// If the user switched from this input to a program, this is the fingerprint of that program's text.
    pub(super) left_for: Option<u32>,
}

impl EarlierInput {
    pub(super) fn of(replaced: &Work) -> Self {
        let mut work = Work::new(replaced.lab, Scene::new(replaced.scene.lab, replaced.scene.input.clone()));
        work.take_input_of(replaced);
        Self { label: label_of_input(&work), saved: SavedWork::if_small(&work), work, left_for: None }
    }
}

impl EarlierWork {
    pub(super) fn keep_input(&mut self, replaced: &Work) {
        // Of the programs that the user did not write, only the latest is needed, as the one to switch back to.
        self.inputs.retain(|earlier| match (earlier.work.is_input_own, replaced.is_input_own) {
            (false, false) => false,
            (true, false) => true,
            (_, true) => !earlier.work.has_the_input_of(replaced),
        });
        self.inputs.insert(0, Rc::new(EarlierInput::of(replaced)));
        self.inputs.truncate(MOST_KEPT);
    }

    pub(super) fn keep_code(&mut self, replaced: &Code) {
        if *replaced != Code::custom([]) {
            self.codes.retain(|earlier| earlier != replaced);
            self.codes.insert(0, replaced.clone());
            self.codes.truncate(MOST_KEPT);
        }
    }

    /// Takes out whatever is on screen again as the user's own. It will be put back when it is replaced.
    pub(super) fn remove_shown(&mut self, shown: &Work) {
        if shown.is_input_own {
            self.inputs.retain(|earlier| !earlier.work.has_the_input_of(shown));
        }
        if shown.is_code_own {
            self.codes.retain(|earlier| *earlier != shown.scene.code);
        }
    }

    /// Notes that the user has switched from the input of `left` to this program.
    pub(super) fn note_switch(&mut self, left: &Work, program: &str) {
        if let Some(earlier) = self.inputs.iter_mut().find(|earlier| earlier.work.has_the_input_of(left)) {
            Rc::make_mut(earlier).left_for = Some(fingerprint(program));
        }
    }

    /// Finds the input from which the user switched to this program, provided that the program has not changed since.
    pub fn input_left_for(&self, program: &str) -> Option<usize> {
        self.inputs.iter().position(|earlier| earlier.left_for == Some(fingerprint(program)))
    }

    /// Finds the latest input that is a program or, if `is_program` is false, the latest that is none.
    pub fn latest_input(&self, is_program: bool) -> Option<usize> {
        self.inputs.iter().position(|earlier| earlier.work.program().is_some() == is_program)
    }

    /// Finds the latest Python or, if `is_python` is false, the latest conditions.
    pub fn latest_code(&self, is_python: bool) -> Option<usize> {
        self.codes.iter().position(|code| code.python().is_some() == is_python)
    }
}

fn label_of_input(work: &Work) -> String {
    if let Some(program) = work.held_text() {
        return label_of_source("Program", program);
    }
    match work.typed_text().map(String::from).or_else(|| work.written_line()) {
        Some(text) if !text.trim().is_empty() => on_one_line(&text),
        _ => work.scene.about().size_in_words(&work.scene.input),
    }
}

pub fn label_of_code(code: &Code) -> String {
    match code {
        Code::Python(source) => label_of_source("Python", source),
        Code::Custom(conditions) => {
            let conditions: Vec<String> = conditions.iter().map(|(name, source)| format!("{name}: {source}")).collect();
            on_one_line(&conditions.join("; "))
        }
        Code::Preset(name) => name.clone(),
    }
}

/// Most programs begin alike, so the longest line tells them apart better than the first.
fn label_of_source(kind: &str, source: &str) -> String {
    let longest = source.lines().map(str::trim).max_by_key(|line| line.len()).unwrap_or_default();
    on_one_line(&format!("{kind}, {}: {longest}", count(source.lines().count(), "line")))
}

fn on_one_line(text: &str) -> String {
    clipped(&text.split_whitespace().take(LONGEST_LABEL).collect::<Vec<_>>().join(" "), LONGEST_LABEL)
}
