//! A lab and its runs with their types hidden, so that the page can hold any of them.

use super::about::About;
use super::any_run::{AnyRun, narrate_halt};
use super::lab::{Lab, RunOptions, instance_of};
use crate::draft::typed::from_options;
use crate::picture::{Drawing, Viewport};
use crate::rules::CompiledRules;
use crate::run::{Check, Narration, Outline, Quiz, ResultRow, SideTable};
use faultline_base::memo::Memo;
use faultline_base::{Draft, Result, Value};
use std::any::Any;
use std::cell::OnceCell;
use std::rc::Rc;

pub trait AnyLab: Sync {
    fn about(&self) -> &'static About;
    /// Checks a draft against the lab's contract, and gives its warnings.
    fn check(&self, draft: &Draft) -> Result<Vec<String>>;
    fn is_costly(&self, draft: &Draft) -> bool;
    fn takes_python(&self) -> bool;
    fn record(&self, draft: &Draft, options: RunOptions) -> Result<Box<dyn AnyRun>>;
}

impl<L: Lab> AnyLab for L {
    fn about(&self) -> &'static About {
        L::ABOUT
    }

    fn check(&self, draft: &Draft) -> Result<Vec<String>> {
        if let Some(form) = L::source_form(draft) {
            return form.check(draft).map(|()| Vec::new());
        }
        let instance = instance_of::<L>(draft)?;
        let warnings = L::warnings(&instance);
        L::validate(instance).map(|()| warnings)
    }

    fn is_costly(&self, draft: &Draft) -> bool {
        L::is_costly(draft)
    }

    fn takes_python(&self) -> bool {
        const { L::PYTHON.is_some() }
    }

    fn record(&self, draft: &Draft, options: RunOptions) -> Result<Box<dyn AnyRun>> {
        options.rules.refuse_python()?;
        if let Some(form) = L::source_form(draft) {
            return form.record(draft, options);
        }
        let instance = instance_of::<L>(draft)?;
        let warnings = L::warnings(&instance);
        let rules = CompiledRules { words: L::words(&instance), ..options.rules.clone() };
        let run = L::run(instance, options)?;
        let (final_checks, view, recorded) = Default::default();
        Ok(Box::new(RunOf::<L> { run, rules, warnings, final_checks, view, recorded }))
    }
}

struct RunOf<L: Lab> {
    run: L::Run,
    rules: CompiledRules,
    warnings: Vec<String>,
    final_checks: OnceCell<Vec<Check>>,
    // These two can be large, and seldom change between steps.
    view: Memo<Value, L::View>,
    recorded: Memo<Value, L::Recorded>,
}

impl<L: Lab> RunOf<L> {
    fn view(&self, view: &Value) -> Rc<L::View> {
        self.view.get(view, || from_options(view))
    }
}

impl<L: Lab> AnyRun for RunOf<L> {
    fn outline(&self) -> &Outline {
        &L::steps(&self.run).outline
    }

    fn rules(&self) -> &CompiledRules {
        &self.rules
    }

    fn warnings(&self) -> &[String] {
        &self.warnings
    }

    fn listing(&self) -> Vec<&'static str> {
        L::listing(&self.run)
    }

    fn narrate(&self, step: usize) -> Narration {
        narrate_halt(self, step).unwrap_or_else(|| L::narrate(&self.run, step))
    }

    fn remark(&self, step: usize, view: &Value) -> Option<String> {
        L::remark(&L::snapshot(&self.run, step), &self.view(view))
    }

    fn checks(&self, step: usize) -> Vec<Check> {
        let judge = || L::checks(&L::snapshot(&self.run, step));
        if step >= self.outline().last { self.final_checks.get_or_init(judge).clone() } else { judge() }
    }

    fn result(&self) -> Vec<ResultRow> {
        L::result(&self.run)
    }

    fn draw(&self, step: usize, view: &Value, viewport: Viewport) -> Drawing {
        L::draw(&L::snapshot(&self.run, step), &self.view(view), viewport)
    }

    fn side_tables(&self, step: usize, view: &Value, recorded: &Value) -> Vec<SideTable> {
        L::side_tables(&self.run, step, &self.view(view), &self.recorded.get(recorded, || from_options(recorded)))
    }

    fn note_recorded(&self, recorded: &Value) {
        L::note_recorded(&self.run, &self.recorded.get(recorded, || from_options(recorded)));
    }

    fn quiz(&self, step: usize) -> Option<Quiz> {
        L::quiz(&self.run, step)
    }

    fn is_idle(&self, step: usize) -> bool {
        L::is_idle(&self.run, step)
    }

    fn first_difference(&self, other: &dyn AnyRun) -> Option<usize> {
        let other: &Self = (other as &dyn Any).downcast_ref()?;
        L::steps(&self.run).first_difference(L::steps(&other.run))
    }
}
