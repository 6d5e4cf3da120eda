//! What the user's code did in one run, which may be several calls. A step is one line, with the state after it.

use super::messages::{FailureKind, PythonCall, PythonReply, TracedLine, VariableChange, printable};
use super::program::Program;
use super::variable::{Assignment, TracedVariable};
use crate::run::{Keep, Outline, Phase};
use faultline_base::limits::{PYTHON_LINES, PYTHON_OUTPUT, STEPS, TEXT_BYTES};
use faultline_base::sentence::monospace;
use faultline_base::{Error, ErrorCode, Halt, OrHalt, Sentence, Value, sentence};
use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;

const LONGEST_NAME: usize = 100;
const LONGEST_SHOWN: usize = 400;

pub struct Transcript {
    pub program: Rc<Program>,
    /// How much is recorded. If steps are not kept, each call still has two of them, for its start and its end.
    pub keep: Keep,
    pub(super) steps: Vec<TracedStep>,
    pub(super) variables: Vec<TracedVariable>,
    pub outline: Outline,
    /// How many lines have run.
    pub lines_run: usize,
    /// The functions that were called, each once, under the lab's names for them.
    pub called: Vec<&'static str>,
    /// Set if a call failed for a reason that says nothing about the code's answer, such as a missing module.
    pub refusal: Option<Error>,
    /// Whether the interpreter was lost, so that the code will not be run again.
    pub is_fatal: bool,
    /// The size of all that has been recorded, which has a limit.
    bytes: usize,
}

#[derive(Default)]
pub(super) struct TracedStep {
    pub line: usize,
    /// The function whose variables are in view. It is empty if they were not recorded.
    pub function: String,
    pub is_start_of_a_call: bool,
    pub truth: Option<bool>,
    pub ends_a_loop: bool,
    pub output: String,
    /// The indexes of this call's variables. `changed` has those among them that the line has changed.
    pub variables: Range<usize>,
    pub changed: Vec<usize>,
    /// A sentence on what the lab itself has done in this step.
    pub note: Option<Sentence>,
}

impl Transcript {
    pub fn new(program: Rc<Program>, keep: Keep) -> Self {
        let (steps, variables, outline, lines_run, called, refusal, is_fatal, bytes) = Default::default();
        Self { program, keep, steps, variables, outline, lines_run, called, refusal, is_fatal, bytes }
    }

    pub fn last(&self) -> usize {
        self.steps.len().saturating_sub(1)
    }

    pub fn next_step(&self) -> usize {
        self.steps.len()
    }

    /// Starts a phase with the next step. Step 0 belongs to no phase.
    pub fn phase(&mut self, name: &'static str) {
        self.outline.phases.push(Phase { start: self.last() as u32 + 1, name, number: 0 });
    }

    /// Calls one of the user's functions by its name, and records its lines. Gives what it returns.
    pub async fn call(&mut self, function: &'static str, arguments: &[Value]) -> OrHalt<Value> {
        let call = PythonCall::Function { function, arguments, records: self.records() };
        let answer = self.program.connection.ask(call).await;
        let answer = self.received(answer);
        self.add_call(function, answer)
    }

    /// Tells whether each line is wanted as a step.
    pub fn records(&self) -> bool {
        self.keep != Keep::OnlyTheEnd
    }

    /// Sends a request that makes several calls, and gives their answers. They are not recorded yet. If the request fails
    /// as a whole, that failure is the only answer.
    pub async fn request(&mut self, request: &Value) -> Vec<PythonReply> {
        let answer = self.program.ask(request).await;
        let mut answer = self.received(answer);
        match answer.calls.last_mut().filter(|_| answer.failure.is_none()) {
            Some(last) => last.bytes = answer.bytes,
            None if answer.failure.is_none() => return vec![PythonReply::failed(FailureKind::Crashed)],
            None => return vec![answer],
        }
        answer.calls
    }

    fn received(&mut self, answer: Result<PythonReply, Error>) -> PythonReply {
        let answer = answer.unwrap_or_else(|failure_of_the_host| {
            self.refusal = Some(failure_of_the_host);
            PythonReply::failed(FailureKind::Skipped)
        });
        self.is_fatal |= answer.ends_the_interpreter() || answer.is_skipped();
        answer
    }

    /// Records the lines of a call that has been made, and gives what it returned.
    pub fn add_call(&mut self, function: &'static str, mut answer: PythonReply) -> OrHalt<Value> {
        let program = self.program.clone();
        self.lines_run += answer.lines.min(PYTHON_LINES);
        if !self.called.contains(&function) {
            self.called.push(function);
        }
        self.add_lines(&mut answer);
        if let Some(failure) = answer.failure {
            if failure.kind == FailureKind::MissingModule {
                self.refusal = Some(program.refusal(&failure));
            }
            // The line that raised an exception is the step at which the run halts.
            let line = program.line(if failure.line == 0 { answer.first_line } else { failure.line });
            let is_last = |step: &TracedStep| step.line == line && !step.is_start_of_a_call;
            if failure.kind != FailureKind::Exception || !self.steps.last().is_some_and(is_last) {
                self.add_step(line);
            }
            return Err(program.halt(&failure));
        }
        self.spend(answer.bytes)?;
        Ok(answer.result)
    }

    fn add_lines(&mut self, answer: &mut PythonReply) {
        let mut lines = std::mem::take(&mut answer.steps);
        lines.truncate(PYTHON_LINES + 1);
        let bare = |number| TracedLine { number, ..TracedLine::default() };
        if lines.is_empty() {
            lines.push(bare(answer.first_line));
        }
        if lines.len() == 1 && answer.failure.is_none() {
            lines.push(bare(answer.last_line));
        }
        let first_step = self.steps.len();
        let first_variable = self.variables.len();
        let mut places = HashMap::new();
        for TracedLine { number, function, enters_body, output, changes } in lines {
            let changed = changes.into_iter().map(|change| self.write(change, &mut places)).collect();
            let line = self.program.line(number);
            let is_for = self.program.lines[line - 1].trim_start().starts_with("for ");
            self.steps.push(TracedStep {
                line,
                function: printable(&function, LONGEST_NAME),
                is_start_of_a_call: self.steps.len() == first_step,
                truth: enters_body.filter(|_| !is_for),
                ends_a_loop: is_for && enters_body == Some(false),
                output: printable(&output, PYTHON_OUTPUT),
                variables: first_variable..self.variables.len(),
                changed,
                note: None,
            });
        }
        if let Some(last) = self.steps.last_mut() {
            last.output += &printable(&answer.output, PYTHON_OUTPUT);
        }
    }

    fn write(&mut self, change: VariableChange, places: &mut HashMap<(String, String), usize>) -> usize {
        let key = (printable(&change.function, LONGEST_NAME), printable(&change.name, LONGEST_NAME));
        let place = *places.entry(key).or_insert_with_key(|(function, name)| {
            self.variables.push(TracedVariable { function: function.clone(), name: name.clone(), writes: Vec::new() });
            self.variables.len() - 1
        });
        let shown = change.shown.map(|shown| printable(&shown, LONGEST_SHOWN));
        self.variables[place].writes.push(Assignment { step: self.steps.len(), shown, data: change.data });
        place
    }

    /// Makes sure that there is a step 0.
    fn begin(&mut self) {
        if self.steps.is_empty() {
            self.steps.push(TracedStep { line: 1, note: Some("Nothing has run yet.".into()), ..TracedStep::default() });
        }
    }

    /// Adds a step in which no line runs. It has the variables of the step before.
    fn add_step(&mut self, line: usize) {
        self.begin();
        let TracedStep { function, variables, .. } = &self.steps[self.last()];
        self.steps.push(TracedStep {
            line,
            function: function.clone(),
            variables: variables.clone(),
            ..TracedStep::default()
        });
    }

    /// Adds a step that the lab makes by itself. `values` counts what it works on, towards the limit on a run's size.
    pub fn add_own_step(&mut self, sentence: Sentence, values: usize) -> OrHalt {
        self.begin();
        self.steps.push(TracedStep {
            line: self.steps[self.last()].line,
            note: Some(sentence),
            ..TracedStep::default()
        });
        self.spend(values)
    }

    /// Says what the lab makes of the result, in the step that returns it.
    pub fn remark(&mut self, sentence: Sentence) {
        if let Some(last) = self.steps.last_mut() {
            last.note = Some(sentence);
        }
    }

    fn spend(&mut self, bytes: usize) -> OrHalt {
        self.bytes += bytes;
        if self.bytes <= TEXT_BYTES && self.lines_run <= STEPS {
            return Ok(());
        }
        self.add_step(self.steps[self.last()].line);
        Err(Halt::new(ErrorCode::TooLarge, "it is too long to be followed; give it a smaller input"))
    }

    /// Halts on a result that the lab cannot use. `cause` is a clause that can follow "delete ends at line 3, but".
    pub fn refuse(&mut self, function: &str, cause: &Sentence) -> Halt {
        let line = self.steps.last().map_or(1, |last| last.line);
        self.add_step(line);
        Halt::new(ErrorCode::Fault, sentence!("{} ends at line {line}, but {cause}", monospace(function)))
    }

    pub fn finish(&mut self, ended: OrHalt) {
        self.begin();
        self.steps[0].output.insert_str(0, &self.program.output);
        self.outline.last = self.last();
        self.outline.halt = ended.err();
        self.outline.skips_the_users_code = self.called.is_empty() && self.outline.halt.is_none();
    }

    /// Gives the history of what the picture follows in the latest call.
    pub fn followed(&self) -> Option<&TracedVariable> {
        self.of_latest_call().iter().find(|variable| variable.name.is_empty())
    }

    fn of_latest_call(&self) -> &[TracedVariable] {
        self.steps.last().map_or(&[], |last| &self.variables[last.variables.clone()])
    }

    /// Guesses which variable became a part of the result. Of those whose last value passes the test, it prefers one
    /// that a `return` names, and then the one that changed most often.
    pub fn variable_ending_as(&self, is_it: impl Fn(&Value) -> bool) -> Option<&TracedVariable> {
        let candidates = self.of_latest_call().iter();
        let candidates =
            candidates.filter(|variable| variable.values().next_back().is_some_and(|last| is_it(&last.data)));
        candidates.max_by_key(|variable| (self.is_returned(variable), variable.writes.len()))
    }

    pub fn is_returned(&self, variable: &TracedVariable) -> bool {
        self.program.hints.returned.contains(&variable.name)
    }

    /// Tells whether the code ever sets the variable. That is false for an argument that is never changed.
    pub fn is_ever_set(&self, variable: &TracedVariable) -> bool {
        variable.writes.iter().any(|write| !self.steps[write.step].is_start_of_a_call)
    }

    /// Lists the variables that are in view at a step, each with its value.
    pub fn variables_at(&self, step: usize) -> impl Iterator<Item = (&TracedVariable, &Assignment)> {
        let TracedStep { function, variables, .. } = &self.steps[step];
        let own = self.variables[variables.clone()].iter();
        let own = own.filter(move |variable| !function.is_empty() && variable.function == *function);
        own.filter_map(move |variable| Some((variable, variable.at(step)?)))
    }

    /// Lists the variables in view that the code uses as an index, with their values. The one that was set last comes
    /// first.
    pub fn indexes_at(&self, step: usize) -> Vec<(String, usize)> {
        let indexes =
            self.variables_at(step).filter(|(variable, _)| self.program.hints.indexes.contains(&variable.name));
        let mut found: Vec<_> = indexes
            .filter_map(|(variable, write)| {
                Some((write.step, variable.name.clone(), super::shapes::whole(&write.data)?))
            })
            .take(20)
            .collect();
        found.sort_by_key(|(step, ..)| std::cmp::Reverse(*step));
        found.into_iter().map(|(_, name, index)| (name, index as usize)).collect()
    }

    pub fn line_at(&self, step: usize) -> usize {
        self.steps[step].line
    }

    pub fn truth_at(&self, step: usize) -> Option<bool> {
        self.steps[step].truth
    }

    pub fn output_at(&self, step: usize) -> &str {
        &self.steps[step].output
    }

    /// Tells whether the step's line neither changes nor prints anything.
    pub fn is_idle(&self, step: usize) -> bool {
        let TracedStep { changed, output, note, .. } = &self.steps[step];
        changed.is_empty() && output.is_empty() && note.is_none()
    }
}
