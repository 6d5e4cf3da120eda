//! What a lab provides for the task “Give the result”: the things that can be asked of a run, and their answers.

use serde::{Deserialize, Serialize};

/// One thing that can be asked of a run.
#[derive(Clone, Copy)]
pub struct Ask {
    /// Its name in a lecturer's sheet, which must never change.
    pub name: &'static str,
    pub label: &'static str,
}

pub struct ResultQuestion {
    /// Says what to work out, and gives whatever that needs beside the picture.
    pub prompt: String,
    pub given: Material,
    pub blanks: Vec<Blank>,
    /// If the blanks are the rows of a table, this has its column headings and the row that is given.
    pub table: Option<[Vec<String>; 2]>,
}

/// What the student is shown to work from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Material {
    Nothing,
    /// The picture of the scene, at its step.
    Picture,
    /// A program, with its lines numbered and no sign of its errors.
    Listing(String),
    /// A text that is laid out in columns.
    Table(String),
}

/// One part of an answer. Each is worth the same.
pub struct Blank {
    pub label: String,
    pub right: RightAnswer,
}

pub enum RightAnswer {
    /// Each of these lists of keys or names is right. The first is what the lab's own code gives.
    Sequence(Vec<Vec<String>>),
    /// These names are right, in any order.
    Set(Vec<String>),
    /// Each of these numbers is right.
    Number(Vec<u64>),
    /// This is what a program prints.
    Output(String),
}

impl ResultQuestion {
    pub fn single(prompt: impl Into<String>, label: &str, right: RightAnswer) -> Self {
        Self::new(prompt, vec![Blank { label: label.into(), right }])
    }

    pub fn new(prompt: impl Into<String>, blanks: Vec<Blank>) -> Self {
        Self { prompt: prompt.into(), given: Material::Picture, blanks, table: None }
    }

    pub fn about(self, given: Material) -> Self {
        Self { given, ..self }
    }
}
