//! A set of rules, as the user gives it ([`Rules`]) and as it runs ([`Program`]).

use super::condition::{Condition, Fault, Type};
use super::error::{Error, ErrorCode, Result};
use super::form::known_keys;
use super::lab::About;
use super::trace::{Halt, Outcome};
use super::value::Value;
use super::words::{clipped, code, suggestion};

#[derive(Debug, PartialEq)]
pub struct Preset {
    /// Part of the link format.
    pub name: &'static str,
    pub label: &'static str,
    pub changes: &'static [(&'static str, &'static str)],
    /// Short paragraphs, each under a heading.
    pub account: &'static [(&'static str, &'static str)],
}

pub static CORRECT: Preset = Preset { name: "correct", label: "Correct", changes: &[], account: &[] };

#[derive(Clone, Debug, PartialEq)]
pub enum Rules {
    Preset(&'static Preset),
    /// Expressions for some conditions; the others stay correct.
    Own(Vec<(&'static str, String)>),
}

impl Rules {
    pub fn correct() -> Self {
        Self::Preset(&CORRECT)
    }

    pub fn read(about: &About, value: &Value) -> Result<Self> {
        match value {
            Value::Null => Ok(Self::correct()),
            Value::Text(name) => about.preset(name).map(Self::Preset).ok_or_else(|| {
                let names: Vec<&str> = about.all_presets().map(|preset| preset.name).collect();
                Error::invalid(format!(
                    "rules: there is no preset “{}”; {}",
                    clipped(name, 40),
                    suggestion(name, &names)
                ))
            }),
            _ => {
                known_keys(value, &about.conditions.iter().map(|slot| slot.name).collect::<Vec<_>>(), "rules")?;
                let given = about.conditions.iter().filter(|slot| value.has(slot.name));
                let sources = given.map(|slot| match value.get(slot.name) {
                    Value::Text(source) => Ok((slot.name, source.to_string())),
                    other => Err(Error::invalid(format!(
                        "condition {}: must be an expression in quotes, not {}",
                        slot.name,
                        other.describe()
                    ))),
                });
                sources.collect::<Result<_>>().map(Self::Own)
            }
        }
    }

    pub fn to_value(&self) -> Value {
        match self {
            Self::Preset(preset) => preset.name.into(),
            Self::Own(changes) => {
                Value::map(changes.iter().map(|(name, text)| ((*name).into(), text.as_str().into())).collect())
            }
        }
    }

    pub fn label(&self) -> &'static str {
        match self {
            Self::Preset(preset) => preset.label,
            Self::Own(_) => "Mine",
        }
    }

    /// The expression for a condition, if these rules change it.
    pub fn change(&self, condition: &str) -> Option<&str> {
        match self {
            Self::Preset(preset) => preset.changes.iter().find(|change| change.0 == condition).map(|change| change.1),
            Self::Own(changes) => changes.iter().find(|change| change.0 == condition).map(|change| &*change.1),
        }
    }

    /// These rules with one condition rewritten.
    pub fn rewritten(&self, about: &About, condition: &str, source: &str) -> Self {
        let changes = about.conditions.iter().filter_map(|slot| {
            let source = if slot.name == condition { source } else { self.change(slot.name)? };
            (source != slot.correct).then(|| (slot.name, source.to_string()))
        });
        Self::Own(changes.collect())
    }

    pub fn compile(&self, about: &'static About) -> Result<Program> {
        let conditions = about.conditions.iter().map(|slot| {
            Condition::parse(slot, self.change(slot.name).unwrap_or(slot.correct))
                .map_err(|error| error.into_error(slot))
        });
        conditions.collect::<Result<_>>().map(|conditions| Program { conditions })
    }
}

/// The parsed conditions, in the order in which the lab lists them.
#[derive(Clone, Debug, PartialEq)]
pub struct Program {
    pub conditions: Vec<Condition>,
}

/// A condition, and the values that it is asked about.
#[derive(Clone, Copy, Debug)]
pub struct Question {
    pub condition: usize,
    pub values: [f64; 5],
}

impl Question {
    pub fn new<const N: usize>(condition: usize, given: [f64; N]) -> Self {
        let mut values = [f64::NAN; 5];
        values[..N].copy_from_slice(&given);
        Self { condition, values }
    }
}

impl Program {
    pub fn is_correct(&self) -> bool {
        self.conditions.iter().all(|condition| condition.is_correct)
    }

    /// The program that these conditions should be.
    pub fn corrected(&self) -> Self {
        let correct = |own: &Condition| Condition::parse(own.slot, own.slot.correct).unwrap_or_else(|_| own.clone());
        Self { conditions: self.conditions.iter().map(correct).collect() }
    }

    pub fn number(&self, question: Question) -> Outcome<f64> {
        self.number_or(question, &|| {
            Halt::new(ErrorCode::Fault, "a condition reads a value that does not exist".into())
        })
    }

    pub fn holds(&self, question: Question) -> Outcome<bool> {
        Ok(self.number(question)? != 0.0)
    }

    /// `missing` says what went wrong if the condition reads a variable that was given as NaN.
    pub fn number_or(&self, question: Question, missing: &dyn Fn() -> Halt) -> Outcome<f64> {
        let condition = &self.conditions[question.condition];
        condition.evaluate(&question.values).map_err(|fault| {
            let what = match fault {
                Fault::DivisionByZero => "divides by zero",
                Fault::Overflow => "overflows: a value is past 2^53",
                Fault::Unavailable => return missing(),
            };
            let shown = code(condition.with_values(&question.values));
            Halt::new(ErrorCode::Fault, format!("the condition {}, here {shown}, {what}", condition.slot.name))
                .at(question.condition)
        })
    }

    /// A line of a lab's code, with these conditions in their places.
    pub fn filled(&self, line: &str) -> String {
        let fill = |line: String, one: &Condition| line.replace(&format!("{{{}}}", one.slot.name), &one.source);
        self.conditions.iter().fold(line.into(), fill)
    }

    /// "3 > 3 is false", for the line of code.
    pub fn evaluation(&self, question: Question) -> Option<String> {
        let condition = &self.conditions[question.condition];
        let (shown, answer) = (condition.with_values(&question.values), condition.evaluate(&question.values).ok()?);
        let answer = condition.slot.gives.show(answer);
        Some(match condition.slot.gives {
            _ if shown == answer => format!("{} is {answer}", condition.slot.name),
            Type::Truth => format!("{shown} is {answer}"),
            Type::Number => format!("{shown} = {answer}"),
        })
    }

    /// Whether the condition gives what the correct one would, for these values.
    pub fn is_right_on(&self, question: Question) -> bool {
        let condition = &self.conditions[question.condition];
        condition.is_correct || condition.evaluate(&question.values).ok() == condition.correct_answer(&question.values)
    }

    /// What joins a fact to the decision after it. That is ", so" only if the decision really follows
    /// from the fact, which keeps sentences true under any rules.
    pub fn so(&self, question: Question) -> String {
        let condition = &self.conditions[question.condition];
        match condition.evaluate(&question.values) {
            Ok(answer) if !self.is_right_on(question) => {
                let (rule, answer) = (clipped(&condition.source, 44), condition.slot.gives.show(answer));
                if rule == answer {
                    format!(". But the rule is always {}, so", code(rule))
                } else {
                    format!(". But the rule {} gives {answer}, so", code(rule))
                }
            }
            _ => ", so".into(),
        }
    }
}
