use faultline_core::run::Run;
use faultline_core::run::{Check, End, ResultRow};
use serde::{Deserialize, Serialize};

/// How a run came out, in a form that can be shown and compared.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Outcome {
    /// The result. It is empty if the run halts.
    pub rows: Vec<ResultRow>,
    pub end: End,
    /// The name of the first check that is broken at the end.
    pub broken: Option<String>,
}

impl Outcome {
    pub fn of(run: &dyn Run) -> Self {
        let end = run.outline().end();
        let broken = run.checks(run.outline().last).into_iter().find(Check::is_broken).map(|check| check.name.into());
        Self { rows: if end == End::Finished { run.result() } else { Vec::new() }, end, broken }
    }

    pub fn halts(&self) -> bool {
        self.end != End::Finished
    }

    pub fn fails(&self) -> bool {
        self.halts() || self.broken.is_some()
    }

    /// Compares only what is shown. The rows' fingerprints are left aside, since those that the site's build has taken
    /// differ from a browser's.
    pub fn reads_like(&self, other: &Self) -> bool {
        let shown = |row: &ResultRow| (row.label.clone(), row.text.clone());
        self.end == other.end && self.rows.iter().map(shown).eq(other.rows.iter().map(shown))
    }

    pub fn agrees_with(&self, other: &Self) -> bool {
        (&self.rows, self.end) == (&other.rows, other.end)
    }
}
