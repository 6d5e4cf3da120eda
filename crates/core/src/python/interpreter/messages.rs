//! What the interpreter is asked, and what it answers. The user's code can forge an answer, so none is trusted.

use faultline_base::Value;
use serde::{Deserialize, Serialize};

#[derive(Serialize)]
#[serde(untagged)]
pub enum PythonCall<'a> {
    /// Runs the top level, and asks which of these functions it defines. Each is given by its name and its parameters.
    Load { wanted: &'a [(&'a str, &'a [&'a str])] },
    /// Calls one function. With `in_place`, the function works by changing its first argument.
    Function { function: &'a str, arguments: &'a [Value], in_place: bool, records: bool },
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct PythonReply {
    /// The wanted functions that the code defines, each with the line of its `def`.
    pub functions: Vec<(String, usize)>,
    /// The functions that have a wanted name, but are meant for another job.
    pub misfits: Vec<(String, Misfit)>,
    /// The other public functions and methods that change what they are given, without the helpers of `functions`.
    pub untested: Vec<String>,
    /// The failures of those statements at the top level that the functions can do without.
    pub passed_over: Vec<Failure>,
    pub hints: Hints,
    /// What was printed, and is not part of a step.
    pub output: String,
    /// How many lines ran. The next field has the number of the last one.
    pub lines: usize,
    pub last_line: usize,
    pub steps: Vec<TracedLine>,
    pub result: Value,
    /// The first argument, as it was after the call.
    pub changed: Value,
    pub failure: Option<Failure>,
    /// The size of the answer's text.
    #[serde(skip)]
    pub bytes: usize,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Misfit {
    /// It cannot be called with the lab's arguments.
    Parameters,
    /// Its first parameter is not the list of keys.
    NoList,
    /// It takes a key where the lab gives an index.
    ByKey,
    /// It returns its result, where the lab looks at the list that it gave.
    NewList,
    /// It is a sort that ends in ascending order, beside functions that keep the smallest key on top.
    Ascending,
}

/// What the text of the code suggests.
#[derive(Default, Deserialize)]
pub struct Hints {
    /// The names that are used between square brackets.
    pub indexes: Vec<String>,
    /// The names that stand in a `return`.
    pub returned: Vec<String>,
    pub numbers: Vec<u32>,
}

#[derive(Default, Deserialize)]
pub struct TracedLine {
    pub number: usize,
    /// The function whose variables are in view once the line has run. It is empty if they were not recorded.
    pub function: String,
    /// For an `if`, a `while` or a `for`, this tells whether the lines under it run next.
    pub enters_body: Option<bool>,
    pub output: String,
    pub changes: Vec<VariableChange>,
}

#[derive(Deserialize)]
pub struct VariableChange {
    pub function: String,
    pub name: String,
    /// The new value as Python prints it, or None if the variable is gone.
    pub shown: Option<String>,
    pub data: Value,
}

#[derive(Deserialize)]
pub struct Failure {
    pub kind: FailureKind,
    #[serde(default)]
    pub line: usize,
    #[serde(default)]
    pub column: usize,
    #[serde(default)]
    pub cause: String,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum FailureKind {
    Syntax,
    Exception,
    /// The code imports a module that does not exist. The failure's cause is that module's name.
    MissingModule,
    /// The code ran too many lines.
    Endless,
    /// The code's result has too many parts.
    TooLarge,
    /// The code took too long, and the interpreter was ended.
    Stuck,
    /// The interpreter ended, or gave something that is no answer.
    Crashed,
    /// The call was not made, since an earlier call of the same code has ended the interpreter.
    Skipped,
}

impl PythonReply {
    pub fn read(text: &str) -> Self {
        let answer = serde_json::from_str(text).unwrap_or_else(|_| Self::failed(FailureKind::Crashed));
        Self { bytes: text.len(), ..answer }
    }

    pub fn failed(kind: FailureKind) -> Self {
        Self { failure: Some(Failure { kind, line: 0, column: 0, cause: String::new() }), ..Self::default() }
    }

    pub fn is_skipped(&self) -> bool {
        self.failure.as_ref().is_some_and(|failure| failure.kind == FailureKind::Skipped)
    }

    pub fn ends_the_interpreter(&self) -> bool {
        self.failure.as_ref().is_some_and(|failure| matches!(failure.kind, FailureKind::Stuck | FailureKind::Crashed))
    }
}

/// Cuts a text short, and replaces its control characters, which a page cannot show. Line breaks and tabs
/// stay.
pub fn printable(text: &str, most_characters: usize) -> String {
    let replaced = |c: char| if c.is_control() && !matches!(c, '\n' | '\t') { '\u{fffd}' } else { c };
    text.chars().take(most_characters).map(replaced).collect()
}
