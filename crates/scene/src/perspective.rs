//! The three views of a program.

use crate::{Scene, Task};
use faultline_base::{Edit, Value};
use faultline_core::lab::SourceInput;
use faultline_core::run::Execution;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Perspective {
    /// Who owns and who borrows what, with the errors. This has no steps.
    Borrows,
    /// The steps of the program itself.
    Running,
    /// The steps of the borrow checker. A scene has this view unless it asks for another.
    Solving,
}

impl Perspective {
    pub const ALL: [Self; 3] = [Self::Borrows, Self::Running, Self::Solving];

    pub fn label(self) -> &'static str {
        match self {
            Self::Borrows => "Borrows",
            Self::Running => "Run it",
            Self::Solving => "How it is solved",
        }
    }

    /// Lists the options of the view, with the values that ask for this perspective.
    fn options(self, source: &SourceInput) -> [(&'static str, Value); 2] {
        let switch = |on: Self| if self == on { 1.0.into() } else { Value::Null };
        [(source.borrows.key, switch(Self::Borrows)), (source.running.switch.key, switch(Self::Running))]
    }

    pub fn edits(self, source: &SourceInput) -> Vec<Edit> {
        self.options(source).into_iter().map(|(key, value)| Edit::View(key.into(), value)).collect()
    }
}

impl Scene {
    /// Describes the lab's programs, if the input is one.
    pub fn source(&self) -> Option<&'static SourceInput> {
        let inputs = &self.about().inputs;
        inputs.source.filter(|_| inputs.source_in(&self.input).is_some())
    }

    /// Gives the view of the input, if that is a program. A question or a prediction decides the view by itself.
    pub fn perspective(&self) -> Option<Perspective> {
        let source = self.source()?;
        Some(match self.homework() {
            _ if self.is_predicting() || self.has_python() => Perspective::Solving,
            Some(homework) if homework.task == Some(Task::Compile) => Perspective::Borrows,
            None if self.view.has(source.running.switch.key) => Perspective::Running,
            None if self.view.has(source.borrows.key) => Perspective::Borrows,
            _ => Perspective::Solving,
        })
    }

    pub fn shows_borrows(&self) -> bool {
        self.perspective() == Some(Perspective::Borrows)
    }

    /// This is set if the scene shows its program running.
    pub fn execution(&self) -> Option<Execution<'_>> {
        let source = self.source().filter(|_| self.perspective() == Some(Perspective::Running))?;
        Some(Execution { test: self.view.get(source.running.test.key).text() })
    }

    /// Gives the same scene in another view, if its input is a program.
    pub fn seen_as(mut self, perspective: Perspective) -> Self {
        if let Some(source) = self.source() {
            perspective.options(source).into_iter().for_each(|(key, value)| self.view.set(key, value));
            if perspective != Perspective::Running {
                self.view.set(source.running.test.key, Value::Null);
            }
        }
        self
    }

    /// Gives the scene in the view that the user had in the scene `before`. Whoever comes from another kind of input
    /// starts with the borrows.
    pub fn seen_like(self, before: &Self) -> Self {
        self.seen_as(before.perspective().unwrap_or(Perspective::Borrows))
    }
}
