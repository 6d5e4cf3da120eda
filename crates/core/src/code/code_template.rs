use super::choice::{Code, PYTHON};
use super::compiled::{CompiledCode, ConditionCall};
use super::condition::Condition;
use crate::code::condition::spec::{ConditionSpec, Words};
use crate::draft::typed::known_keys;
use faultline_base::words::{clipped, suggestion};
use faultline_base::{Error, Place, Result, limits};

/// A lab's conditions, and the known ways to get them wrong.
pub struct CodeTemplate {
    pub conditions: &'static [ConditionSpec],
    /// The known bug comes first, then the failed fix, and then any others.
    pub wrong_presets: &'static [Preset],
    /// Given a huge count, this lists decisions that would come up on an input of that size, and that would break a
    /// check if they went wrong. It finds code that gives up at a fixed number, which no input within the limits could
    /// show.
    pub at_scale: fn(f64) -> Vec<ConditionCall>,
}

#[derive(Debug, PartialEq)]
pub struct Preset {
    /// The preset's name in links, so it must never change.
    pub name: &'static str,
    pub label: &'static str,
    /// What it does wrong, in a student's words, such as “stopping after two passes”.
    pub mistake: &'static str,
    /// Each condition that it rewrites, with the expression.
    pub changes: &'static [(&'static str, &'static str)],
    /// One line on what to look out for in the picture. It does not give the cause away.
    pub watch: &'static str,
    /// What is wrong with it, in short paragraphs that each have a heading.
    pub explanation: &'static [(&'static str, &'static str)],
}

static CORRECT: Preset =
    Preset { name: "correct", label: "Correct", mistake: "", changes: &[], watch: "", explanation: &[] };

impl Preset {
    pub fn code(&self) -> Code {
        Code::preset(self.name)
    }
}

impl CodeTemplate {
    /// Lists all presets, with the correct one first.
    pub fn presets(&self) -> impl Iterator<Item = &'static Preset> + use<> {
        std::iter::once(&CORRECT).chain(self.wrong_presets)
    }

    /// Gives the code that has the lab's known bug.
    pub fn bug(&self) -> Code {
        self.wrong_presets[0].code()
    }

    /// Finds the preset that this code is. Returns None for the user's own code.
    pub fn preset_of(&self, code: &Code) -> Option<&'static Preset> {
        self.presets().find(|preset| matches!(code, Code::Preset(name) if name == preset.name))
    }

    pub fn label(&self, code: &Code) -> &'static str {
        self.preset_of(code).map_or("My code", |preset| preset.label)
    }

    /// Gives the expression that this code has for a condition.
    pub fn source<'a>(&self, code: &'a Code, condition: &ConditionSpec) -> &'a str {
        self.change(code, condition.name).unwrap_or(condition.correct)
    }

    fn change<'a>(&self, code: &'a Code, condition: &str) -> Option<&'a str> {
        match code {
            Code::Custom(changes) => changes.iter().find(|change| change.0 == condition).map(|change| &*change.1),
            preset => {
                self.preset_of(preset)?.changes.iter().find(|change| change.0 == condition).map(|change| change.1)
            }
        }
    }

    /// Turns any code into the user's own, with the same conditions. If `change` is given, that condition is rewritten.
    pub fn customised(&self, code: &Code, change: Option<(&str, &str)>) -> Code {
        Code::custom(self.conditions.iter().filter_map(|spec| {
            let rewritten = change.filter(|(name, _)| *name == spec.name).map(|(_, source)| source);
            let source = rewritten.unwrap_or(self.source(code, spec));
            (source != spec.correct).then_some((spec.name, source))
        }))
    }

    /// Refuses a preset or a condition that this lab lacks, and puts the conditions into the lab's order.
    pub fn checked(&self, code: &Code) -> Result<Code> {
        match code {
            Code::Preset(_) if self.preset_of(code).is_some() => Ok(code.clone()),
            Code::Preset(name) => {
                let hint = suggestion(name, &self.presets().map(|preset| preset.name).collect::<Vec<_>>());
                Err(Error::invalid(format!("rules: there is no preset “{}”; {hint}", clipped(name, 40))))
            }
            Code::Python(_) => Ok(code.clone()),
            Code::Custom(_) => {
                let names: Vec<&str> = self.conditions.iter().map(|spec| spec.name).collect();
                known_keys(&code.clone().into(), &names, "rules")?;
                Ok(Code::custom(names.into_iter().filter_map(|name| Some((name, self.change(code, name)?)))))
            }
        }
    }

    pub fn compile(&self, code: &Code) -> Result<CompiledCode> {
        let code = self.checked(code)?;
        let parse = |spec| Condition::parse(spec, self.source(&code, spec)).map_err(|error| error.into_error(spec));
        let conditions = self.conditions.iter().map(parse).collect::<Result<_>>()?;
        let python = code.python().cloned();
        if python.as_ref().is_some_and(|source| source.len() > limits::PYTHON_BYTES) {
            return Err(Error::too_large("python: the code is past the limit of 100 kB").at(Place::field(PYTHON)));
        }
        Ok(CompiledCode { conditions, words: Words::default(), at_scale: self.at_scale, python })
    }

    pub fn correct(&self) -> CompiledCode {
        self.compile(&Code::correct()).expect("a lab’s correct conditions are literals that parse")
    }
}
