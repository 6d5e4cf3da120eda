//! What the interpreter is asked, and what it answers. The user's code can forge an answer, so none is trusted.

use faultline_base::Value;
use serde::{Deserialize, Serialize};

#[derive(Serialize)]
#[serde(untagged)]
pub enum PythonCall<'a> {
    /// Runs the top level, and asks which of these functions it defines. Each is given by its name and its parameters.
    Load { wanted: &'a [(&'a str, &'a [&'a str])] },
    /// Asks the lab's own examiner what the code is. Unless it `may_try`, that goes by names alone and calls nothing.
    Examine { examiner: &'a str, may_try: bool },
    /// Calls one function by its name.
    Function { function: &'a str, arguments: &'a [Value], records: bool },
    /// Asks the lab's own examiner for something that only the two of them know about.
    Request { request: &'a Value },
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct PythonReply {
    /// The wanted functions that the code defines, or the jobs that an examiner has found a function for.
    pub functions: Vec<String>,
    /// The functions that have a wanted name, but take other parameters.
    pub misfits: Vec<String>,
    /// The failures of those statements at the top level that the functions can do without.
    pub passed_over: Vec<Failure>,
    pub hints: Hints,
    /// What was printed, and is not part of a step.
    pub output: String,
    /// How many lines ran. The next two fields have the number of the function's first line, and of the last that ran.
    pub lines: usize,
    pub first_line: usize,
    pub last_line: usize,
    pub steps: Vec<TracedLine>,
    pub result: Value,
    /// If a request has made several calls, these are their answers.
    pub calls: Vec<PythonReply>,
    /// The call as lines that the user could type.
    pub typed: Vec<String>,
    pub failure: Option<Failure>,
    /// The size of the answer's text.
    #[serde(skip)]
    pub bytes: usize,
}

/// What the text of the code suggests.
#[derive(Clone, Default, Deserialize)]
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

#[derive(Clone, Deserialize)]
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
    /// The code has a fixed capacity, and the input needs more.
    Full,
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
