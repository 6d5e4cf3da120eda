//! What only the worker and the API ask of a lab. This stands apart from `AnyLab`, since the page's download holds
//! all that the page could call.

use super::counterexample::Counterexample;
use super::importers::Importers;
use super::lab::{Lab, instance_of};
use super::python_form::PythonForm;
use super::search;
use super::teaching::Teaching;
use crate::rules::CompiledRules;
use faultline_base::output::{json_within, too_much_output};
use faultline_base::{Draft, Error, Result};

pub trait Services: Sync {
    /// The lab's `Output`, as JSON text of at most `limit` bytes.
    fn solve_to_json(&self, draft: &Draft, rules: CompiledRules, strategy: &str, limit: usize) -> Result<String>;
    fn counterexample(
        &self,
        rules: &CompiledRules,
        baseline: &CompiledRules,
        convention: &Draft,
    ) -> Result<Counterexample>;
    fn shrink(&self, draft: &Draft, rules: &CompiledRules) -> Result<Option<Draft>>;
    fn python(&self) -> Result<&'static dyn PythonForm>;
    fn teaching(&self) -> &'static Teaching;
    fn importers(&self) -> &'static Importers;
    #[cfg(feature = "typescript")]
    fn declare_types(&self, types: &mut super::typescript::Declarations);
}

impl<L: Lab> Services for L {
    fn solve_to_json(&self, draft: &Draft, rules: CompiledRules, strategy: &str, limit: usize) -> Result<String> {
        if rules.python.is_some() {
            return json_within(&self.python()?.solve(draft, rules)?, limit);
        } else if let Some(form) = L::source_form(draft) {
            return form.solve_to_json(draft, rules, strategy, limit);
        }
        let output = L::solve(instance_of::<L>(draft)?, rules, strategy)?;
        if L::least_output_bytes(&output) > limit as u64 {
            Err(too_much_output(limit))
        } else {
            json_within(&output, limit)
        }
    }

    fn counterexample(
        &self,
        rules: &CompiledRules,
        baseline: &CompiledRules,
        convention: &Draft,
    ) -> Result<Counterexample> {
        if rules.python.is_some() || baseline.python.is_some() {
            return self.python()?.counterexample(rules, baseline, convention);
        }
        Ok(search::counterexample::<L>(rules, baseline, convention))
    }

    fn shrink(&self, draft: &Draft, rules: &CompiledRules) -> Result<Option<Draft>> {
        if rules.python.is_some() { self.python()?.shrink(draft, rules) } else { search::shrink::<L>(draft, rules) }
    }

    fn python(&self) -> Result<&'static dyn PythonForm> {
        L::PYTHON.ok_or_else(|| Error::invalid("python: this lab does not run Python"))
    }

    fn teaching(&self) -> &'static Teaching {
        L::TEACHING
    }

    fn importers(&self) -> &'static Importers {
        L::IMPORTERS
    }

    #[cfg(feature = "typescript")]
    fn declare_types(&self, types: &mut super::typescript::Declarations) {
        L::declare_types(types);
    }
}
