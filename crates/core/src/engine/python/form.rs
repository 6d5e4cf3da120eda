use super::convention;
use super::follower::{Follower, PythonLab};
use super::run::{PythonRun, load_any};
use super::search;
use crate::engine::any_run::AnyRun;
use crate::engine::counterexample::Counterexample;
use crate::engine::lab::instance_of;
use crate::engine::python_form::{PythonForm, Signature, Starter};
use crate::interpreter::tasks::{apart, settle};
use crate::rules::CompiledRules;
use crate::run::Keep;
use faultline_base::{Draft, Result, Value};
use std::marker::PhantomData;
use std::rc::Rc;

/// What a lab gives as its `Lab::PYTHON`.
pub struct Following<L>(PhantomData<fn() -> L>);

impl<L: PythonLab> Following<L> {
    pub const FORM: Self = Self(PhantomData);

    /// Names a task by all that it depends on.
    fn key(what: &str, codes: &[&CompiledRules], input: &Draft) -> String {
        let code = |rules: &&CompiledRules| {
            format!("{:?}", (&rules.python, rules.conditions.iter().map(|one| &one.source).collect::<Vec<_>>()))
        };
        format!("{what} {} {input} {}", L::ABOUT.id, codes.iter().map(code).collect::<String>())
    }

    fn run(input: &Draft, rules: CompiledRules, keep: Keep) -> Result<Rc<PythonRun<L>>> {
        // A history that is built afterwards is kept whole or not at all.
        let keep = if keep == Keep::OnlyTheEnd { keep } else { Keep::EveryStep };
        let (key, input) = (Self::key(&format!("{keep:?}"), &[&rules], input), input.clone());
        settle(key, async move { PythonRun::new(&input, rules, keep).await })
    }
}

impl<L: PythonLab> PythonForm for Following<L> {
    fn signatures(&self) -> &'static [Signature] {
        L::Follower::SIGNATURES
    }

    fn starter(&self, input: &Draft, starter: Starter) -> String {
        L::Follower::starter(input, starter)
    }

    fn takes(&self, input: &Draft, functions: &[&str]) -> bool {
        instance_of::<L>(input)
            .and_then(|instance| L::Follower::check(&instance, &|name| functions.contains(&name)))
            .is_ok()
    }

    fn calls(&self, input: &Draft, functions: &[&str]) -> bool {
        self.takes(input, functions) && L::Follower::functions_called(input).iter().any(|name| functions.contains(name))
    }

    fn functions(&self, rules: &CompiledRules) -> Result<Vec<&'static str>> {
        let (key, rules) = (Self::key("functions", &[rules], &Value::Null), rules.clone());
        let defined = async move {
            let program = load_any::<L>(&rules).await?;
            Ok(L::Follower::SIGNATURES.iter().map(|wanted| wanted.name).filter(|name| program.defines(name)).collect())
        };
        settle(key, defined).map(Rc::unwrap_or_clone)
    }

    fn convention_shown_by(&self, rules: &CompiledRules) -> Result<Draft> {
        let key = Self::key("convention", &[rules], &Value::Null);
        // Code that has to be stopped here must still be run by the search that follows.
        apart("convention", || settle(key, convention::shown_by::<L>(rules.clone()))).map(Rc::unwrap_or_clone)
    }

    fn record(&self, input: &Draft, rules: CompiledRules, keep: Keep) -> Result<Box<dyn AnyRun>> {
        Ok(Box::new(Self::run(input, rules, keep)?))
    }

    fn solve(&self, input: &Draft, rules: CompiledRules) -> Result<Value> {
        let run = Self::run(input, rules, Keep::OnlyTheEnd)?;
        run.transcript.outline.finished()?;
        Ok(run.follower.output())
    }

    fn counterexample(
        &self,
        rules: &CompiledRules,
        baseline: &CompiledRules,
        convention: &Draft,
    ) -> Result<Counterexample> {
        let convention = L::ABOUT.convention_of(convention);
        let key = Self::key("search", &[rules, baseline], &convention);
        settle(key, search::counterexample::<L>([rules.clone(), baseline.clone()], convention)).map(Rc::unwrap_or_clone)
    }

    fn shrink(&self, input: &Draft, rules: &CompiledRules) -> Result<Option<Draft>> {
        settle(Self::key("shrink", &[rules], input), search::shrink::<L>(input.clone(), rules.clone()))
            .map(Rc::unwrap_or_clone)
    }
}
