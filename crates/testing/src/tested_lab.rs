//! Runs one lab on its own, without the crates that know every lab.

use faultline_base::Draft;
use faultline_base::Result;
use faultline_base::limits::OUTPUT_BYTES;
use faultline_base::value::to_json;
use faultline_core::code::{Code, CompiledCode};
use faultline_core::host::{Module, ReadyHost, Runner, at_once};
use faultline_core::lab::{Lab, WholeLab};
use faultline_core::run::trace::Trace;
use faultline_core::run::{Keep, RunOptions};
use serde_json::{Value, json};
use std::rc::Rc;

/// A module with the function that answers its requests.
type LinkedModule = (Module, fn(&[u8]) -> Vec<u8>);

/// A lab under test. Its methods take a scene as the API does, and read its `input`, `rules` and `strategy`.
pub struct TestedLab {
    pub lab: &'static WholeLab,
    /// The modules that the lab calls.
    pub modules: &'static [LinkedModule],
}

impl TestedLab {
    pub fn solve(&self, scene: &Value) -> Result<Value> {
        let input = input_of(scene);
        let options = self.options(scene, &input, Keep::OnlyTheEnd)?;
        let form = self.lab.form(&input, &options.code)?;
        Ok(parsed(&at_once(form.solve(&input, options, OUTPUT_BYTES, &self.runner()))?))
    }

    /// Returns the trace of a run, with its first 100,000 steps.
    pub fn trace(&self, scene: &Value) -> Value {
        self.window(scene, 0, 100_000)
    }

    /// Returns the trace of a run, with `count` steps from the step `from` on.
    pub fn window(&self, scene: &Value, from: usize, count: usize) -> Value {
        let input = input_of(scene);
        let options = self.options(scene, &input, Keep::UpTo(from + count)).unwrap();
        let form = self.lab.form(&input, &options.code).unwrap();
        let run = at_once(form.run(&input, options, &self.runner())).unwrap();
        parsed(&to_json(&Trace::of(&*run, from..from + count).unwrap()))
    }

    /// Searches in the convention of the scene's input, which may be left out.
    pub fn counterexample(&self, scene: &Value) -> Value {
        let input = input_of(scene);
        let code = self.compile(scene, &input).unwrap();
        let correct = self.lab.about().code_template_for(&input).unwrap().correct();
        parsed(&to_json(&at_once(self.lab.searching.counterexample(&code, &correct, &input, &self.runner())).unwrap()))
    }

    pub fn shrink(&self, scene: &Value) -> Value {
        let input = input_of(scene);
        let code = self.compile(scene, &input).unwrap();
        parsed(&to_json(&at_once(self.lab.searching.shrink(&input, &code, &self.runner())).unwrap()))
    }

    fn compile(&self, scene: &Value, input: &Draft) -> Result<CompiledCode> {
        let code: Code = serde_json::from_value(scene.get("rules").cloned().unwrap_or(json!("correct"))).unwrap();
        self.lab.about().code_template_for(input)?.compile(&code)
    }

    fn options<'a>(&self, scene: &'a Value, input: &Draft, keep: Keep) -> Result<RunOptions<'a>> {
        let strategy = scene["strategy"].as_str().unwrap_or(self.lab.about().default_strategy());
        Ok(RunOptions { strategy, ..RunOptions::new(self.compile(scene, input)?, keep) })
    }

    fn runner(&self) -> Runner {
        let mut host = ReadyHost::default();
        for &(module, function) in self.modules {
            host.modules.push((module, Rc::new(move |request| Ok(function(request)))));
        }
        Runner::new(Rc::new(host))
    }
}

fn input_of(scene: &Value) -> Draft {
    Draft(faultline_core::text::json::parse(&scene["input"].to_string()).unwrap())
}

fn parsed(json: &str) -> Value {
    serde_json::from_str(json).unwrap()
}
