//! Code that is ready to run. An algorithm asks it for each of its decisions.

use super::choice::python_needs_its_module;
use super::condition::Condition;
use crate::code::condition::expression::EvaluationError;
use crate::code::condition::spec::{Type, Words};
use faultline_base::number::EXACT;
use faultline_base::sentence::monospace;
use faultline_base::words::clipped;
use faultline_base::{ErrorCode, Halt, OrHalt, Result, Sentence, sentence};
use std::sync::Arc;

/// The parsed conditions, in the order in which the lab lists them.
#[derive(Clone, Debug)]
pub struct CompiledCode {
    pub conditions: Arc<[Condition]>,
    /// If the input's keys are words, these are the words, so that a condition can be shown with them.
    pub words: Words,
    /// This is `CodeTemplate::at_scale`, of the template that the code was compiled from.
    pub at_scale: fn(f64) -> Vec<ConditionCall>,
    /// The user's Python, which runs in place of the lab's algorithm. The conditions are then the correct ones.
    pub python: Option<Arc<str>>,
}

/// A condition, and the values of its variables at one moment.
#[derive(Clone, Copy, Debug)]
pub struct ConditionCall {
    pub condition: usize,
    pub values: [f64; 5],
}

impl ConditionCall {
    pub fn new<const N: usize>(condition: usize, given: [f64; N]) -> Self {
        let mut values = [f64::NAN; 5];
        values[..N].copy_from_slice(&given);
        Self { condition, values }
    }
}

impl CompiledCode {
    pub fn is_correct(&self) -> bool {
        self.python.is_none() && self.conditions.iter().all(|condition| condition.is_correct)
    }

    /// Fails if the code is Python. A caller that can only run conditions asks this first.
    pub fn refuse_python(&self) -> Result<()> {
        if self.python.is_some() { Err(python_needs_its_module()) } else { Ok(()) }
    }

    pub fn number(&self, call: ConditionCall) -> OrHalt<f64> {
        self.number_or_else(call, &|| Halt::new(ErrorCode::Fault, "a condition reads a value that does not exist"))
    }

    pub fn holds(&self, call: ConditionCall) -> OrHalt<bool> {
        Ok(self.number(call)? != 0.0)
    }

    /// Evaluates a condition. If it reads a variable that was given as NaN, `missing` says what went wrong.
    pub fn number_or_else(&self, call: ConditionCall, missing: &dyn Fn() -> Halt) -> OrHalt<f64> {
        let condition = &self.conditions[call.condition];
        condition.evaluate(&call.values).map_err(|fault| {
            let what = match fault {
                EvaluationError::DivisionByZero => "divides by zero",
                EvaluationError::Overflow => "gives a number above the limit of 2^53",
                EvaluationError::Unavailable => return missing(),
            };
            let shown = monospace(condition.with_values(&call.values, &self.words));
            Halt::new(ErrorCode::Fault, sentence!("the condition {}, here {shown}, {what}", condition.spec.name))
                .at(call.condition)
        })
    }

    /// Gives a line of the lab's listing, with these conditions in their places.
    pub fn filled(&self, line: &str) -> String {
        let fill = |line: String, one: &Condition| line.replace(&format!("{{{}}}", one.spec.name), &one.source);
        self.conditions.iter().filter(|_| self.python.is_none()).fold(line.into(), fill)
    }

    /// Shows a condition with its values and its result, such as "3 > 3 is false". It stands beside the line of code.
    pub fn evaluation(&self, call: ConditionCall) -> Option<String> {
        let condition = &self.conditions[call.condition];
        let (shown, answer) =
            (condition.with_values(&call.values, &self.words), condition.evaluate(&call.values).ok()?);
        let answer = condition.spec.gives.show(answer);
        Some(match condition.spec.gives {
            _ if shown == answer => format!("{} is {answer}", condition.spec.name),
            Type::Truth => format!("{shown} is {answer}"),
            Type::Number => format!("{shown} = {answer}"),
        })
    }

    /// Tells whether the condition gives what the correct one would, for these values.
    pub fn is_right_on(&self, call: ConditionCall) -> bool {
        let condition = &self.conditions[call.condition];
        condition.is_correct || condition.evaluate(&call.values).ok() == condition.correct_answer(&call.values)
    }

    /// If a condition gives up once some count is very large, this says so in a sentence. No input within the limits
    /// could show it.
    pub fn fixed_bound(&self) -> Option<String> {
        let mut calls = [1e7, EXACT / 4.0].into_iter().flat_map(self.at_scale);
        let call = calls.find(|&call| self.number(call).is_ok() && !self.is_right_on(call))?;
        let name = self.conditions[call.condition].spec.name;
        Some(format!("The condition “{name}” gives up at a fixed number, so a large enough input would break it."))
    }

    /// Gives the words that join a fact to the decision after it. They are ", so" only if the decision really follows
    /// from the fact, which keeps a step's sentence true when the code is wrong.
    pub fn connective(&self, call: ConditionCall) -> Sentence {
        let condition = &self.conditions[call.condition];
        match condition.evaluate(&call.values) {
            Ok(answer) if !self.is_right_on(call) => {
                let (rule, answer) = (clipped(&condition.source, 44), condition.spec.gives.show(answer));
                if rule == answer {
                    sentence!(". But the code’s condition is always {}, so", monospace(rule))
                } else {
                    let verb = if condition.spec.gives == Type::Truth { "is" } else { "gives" };
                    sentence!(". But here, {} {verb} {answer}, so", monospace(rule))
                }
            }
            _ => ", so".into(),
        }
    }
}
