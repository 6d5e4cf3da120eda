use super::choice::{PYTHON, Rules};
use super::compiled::{CompiledRules, ConditionCall};
use super::condition::Condition;
use crate::draft::typed::known_keys;
use crate::rules::condition::spec::{ConditionSpec, Words};
use faultline_base::words::{clipped, suggestion};
use faultline_base::{Error, Place, Result, limits};

/// A lab's conditions, and the known ways to get them wrong.
pub struct Rulebook {
    pub conditions: &'static [ConditionSpec],
    /// `bug`, `failed-fix`, then the others.
    pub wrong_presets: &'static [Preset],
    /// Decisions that come up on a huge input, with this figure for its counts, and that break a check if they go wrong.
    pub at_scale: fn(f64) -> Vec<ConditionCall>,
}

#[derive(Debug, PartialEq)]
pub struct Preset {
    /// Part of the link format.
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
    pub fn rules(&self) -> Rules {
        Rules::preset(self.name)
    }
}

impl Rulebook {
    /// The correct one first.
    pub fn presets(&self) -> impl Iterator<Item = &'static Preset> + use<> {
        std::iter::once(&CORRECT).chain(self.wrong_presets)
    }

    /// The rules of the lab's known bug.
    pub fn bug(&self) -> Rules {
        self.wrong_presets[0].rules()
    }

    /// None for the user's own rules.
    pub fn preset_of(&self, rules: &Rules) -> Option<&'static Preset> {
        self.presets().find(|preset| matches!(rules, Rules::Preset(name) if name == preset.name))
    }

    pub fn label(&self, rules: &Rules) -> &'static str {
        self.preset_of(rules).map_or("My code", |preset| preset.label)
    }

    /// The expression that these rules have for a condition.
    pub fn source<'a>(&self, rules: &'a Rules, condition: &ConditionSpec) -> &'a str {
        self.change(rules, condition.name).unwrap_or(condition.correct)
    }

    fn change<'a>(&self, rules: &'a Rules, condition: &str) -> Option<&'a str> {
        match rules {
            Rules::Custom(changes) => changes.iter().find(|change| change.0 == condition).map(|change| &*change.1),
            preset => {
                self.preset_of(preset)?.changes.iter().find(|change| change.0 == condition).map(|change| change.1)
            }
        }
    }

    /// The same conditions as the user's own rules, with one of them rewritten if `change` is given.
    pub fn customised(&self, rules: &Rules, change: Option<(&str, &str)>) -> Rules {
        Rules::custom(self.conditions.iter().filter_map(|spec| {
            let rewritten = change.filter(|(name, _)| *name == spec.name).map(|(_, source)| source);
            let source = rewritten.unwrap_or(self.source(rules, spec));
            (source != spec.correct).then_some((spec.name, source))
        }))
    }

    /// Refuses a preset or a condition that this lab lacks, and puts the conditions into the lab's order.
    pub fn checked(&self, rules: &Rules) -> Result<Rules> {
        match rules {
            Rules::Preset(_) if self.preset_of(rules).is_some() => Ok(rules.clone()),
            Rules::Preset(name) => {
                let hint = suggestion(name, &self.presets().map(|preset| preset.name).collect::<Vec<_>>());
                Err(Error::invalid(format!("rules: there is no preset “{}”; {hint}", clipped(name, 40))))
            }
            Rules::Python(_) => Ok(rules.clone()),
            Rules::Custom(_) => {
                let names: Vec<&str> = self.conditions.iter().map(|spec| spec.name).collect();
                known_keys(&rules.clone().into(), &names, "rules")?;
                Ok(Rules::custom(names.into_iter().filter_map(|name| Some((name, self.change(rules, name)?)))))
            }
        }
    }

    pub fn compile(&self, rules: &Rules) -> Result<CompiledRules> {
        let rules = self.checked(rules)?;
        let parse = |spec| Condition::parse(spec, self.source(&rules, spec)).map_err(|error| error.into_error(spec));
        let conditions = self.conditions.iter().map(parse).collect::<Result<_>>()?;
        let python = rules.python().cloned();
        if python.as_ref().is_some_and(|source| source.len() > limits::PYTHON_BYTES) {
            return Err(Error::too_large("python: the code is past the limit of 100 kB").at(Place::field(PYTHON)));
        }
        Ok(CompiledRules { conditions, words: Words::default(), at_scale: self.at_scale, python })
    }

    pub fn correct(&self) -> CompiledRules {
        self.compile(&Rules::correct()).expect("a lab’s correct conditions are literals that parse")
    }
}
