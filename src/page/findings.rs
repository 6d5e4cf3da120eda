//! What the page may say about some rules, given the cases table and the search.

use faultline_core::rules::Rules;
use faultline_core::run::End;
use faultline_core::search::Counterexample;
use faultline_scene::Scene;
use faultline_scene::stage::Summary;
use faultline_scene::stage::cases::Verdict;
use faultline_service::worker::Request;

/// The search with the scene's rules against `baseline`. None if they are the same, or do not compile.
pub fn search_request(scene: &Scene, baseline: &Rules) -> Option<Request> {
    let (own, other) = (scene.compiled_rules().ok()?, scene.rulebook().compile(baseline).ok()?);
    let is_same = (&own.conditions, &own.python) == (&other.conditions, &other.python)
        || (own.is_correct() && other.is_correct());
    (!is_same).then(|| Request::Search {
        lab: scene.lab,
        convention: scene.convention(),
        rules: scene.rules.clone(),
        baseline: baseline.clone(),
    })
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Standing {
    /// The search has not answered.
    Searching,
    /// The same, for Python that fails a test.
    FailsHere,
    Broken,
    /// Python that breaks a check here, but none under another convention.
    OtherConvention,
    /// Nothing that was tested breaks a check, but some of the Python was not tested.
    PartlyTested,
    /// Other results than the correct rules', but no check breaks.
    Valid,
    /// No input within the limits breaks a check, but a larger one would.
    Bounded,
    Fixed,
}

/// `found` is what the search found against the correct rules.
pub fn standing(scene: &Scene, summary: &Summary, found: Option<&Counterexample>) -> Standing {
    let any_case = |verdict| summary.cases.iter().any(|case| case.verdict == verdict);
    let fails_here = summary.outcome.fails() && summary.outcome.end != End::TooLarge;
    let coverage = found.and_then(|found| found.coverage.as_ref());
    match found {
        _ if coverage.is_some_and(|coverage| coverage.right_under.is_some()) => Standing::OtherConvention,
        // Until the search has answered, failing Python may yet be right under another convention.
        None if (fails_here || any_case(Verdict::Fails)) && is_open_to_conventions(scene) => Standing::FailsHere,
        _ if fails_here || any_case(Verdict::Fails) => Standing::Broken,
        None => Standing::Searching,
        Some(found) if found.breaks.is_some() => Standing::Broken,
        Some(_) if fixed_bound(scene).is_some() => Standing::Bounded,
        Some(_) if coverage.is_some_and(|coverage| !coverage.untested.is_empty()) => Standing::PartlyTested,
        Some(found) if found.differs.is_some() || any_case(Verdict::Differs) => Standing::Valid,
        Some(_) => Standing::Fixed,
    }
}

fn is_open_to_conventions(scene: &Scene) -> bool {
    scene.rules.python().is_some() && scene.about().inputs.conventions.is_some()
}

fn fixed_bound(scene: &Scene) -> Option<String> {
    scene.compiled_rules().ok()?.fixed_bound()
}
