//! What the page may say about some code, given the results of the tests and of the search.

use faultline_core::code::Code;
use faultline_core::run::End;
use faultline_core::search::Counterexample;
use faultline_scene::Scene;
use faultline_scene::stage::Summary;
use faultline_scene::stage::test_table::Verdict;
use faultline_service::worker::Request;

/// Asks for an input on which the scene's code differs from `baseline`. Returns None if the two are the same code, or
/// if one of them does not compile.
pub fn search_request(scene: &Scene, baseline: &Code) -> Option<Request> {
    let (own, other) = (scene.compiled_code().ok()?, scene.code_template().compile(baseline).ok()?);
    let is_same = (&own.conditions, &own.python) == (&other.conditions, &other.python)
        || (own.is_correct() && other.is_correct());
    (!is_same).then(|| Request::Search {
        lab: scene.lab,
        convention: scene.about().outline_of(&scene.input),
        code: scene.code.clone(),
        baseline: baseline.clone(),
    })
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Standing {
    /// The search has not answered.
    Searching,
    /// The code is Python that fails a test, and the search has not yet said whether it is right under another convention.
    FailsHere,
    Broken,
    /// The code is Python that breaks a check here, but none under another convention.
    OtherConvention,
    /// Nothing that was tested breaks a check, but some of the Python was not tested.
    PartlyTested,
    /// Nothing breaks a check, but an insert or an extract of the Python takes linear time.
    Slow,
    /// The results differ from those of the correct code, but no check breaks.
    Valid,
    /// No input within the limits breaks a check, but a larger one would.
    Bounded,
    Fixed,
}

/// `found` is what the search found against the correct code.
pub fn standing(scene: &Scene, summary: &Summary, found: Option<&Counterexample>) -> Standing {
    let any_test = |verdict| summary.tests.iter().any(|test| test.verdict == verdict);
    let fails_here = summary.outcome.fails() && summary.outcome.end != End::TooLarge;
    let coverage = found.and_then(|found| found.coverage.as_ref());
    match found {
        _ if coverage.is_some_and(|coverage| coverage.right_under.is_some()) => Standing::OtherConvention,
        // Until the search has answered, failing Python may yet be right under another convention.
        None if (fails_here || any_test(Verdict::Fails)) && is_open_to_conventions(scene) => Standing::FailsHere,
        _ if fails_here || any_test(Verdict::Fails) => Standing::Broken,
        None => Standing::Searching,
        Some(found) if found.breaks.is_some() => Standing::Broken,
        Some(_) if fixed_bound(scene).is_some() => Standing::Bounded,
        Some(_) if coverage.is_some_and(|coverage| !coverage.untested.is_empty()) => Standing::PartlyTested,
        Some(_) if coverage.is_some_and(|coverage| coverage.costs.iter().any(|cost| cost.linear)) => Standing::Slow,
        Some(_) if coverage.is_some_and(|coverage| coverage.takes_any_valid_result) => Standing::Fixed,
        Some(found) if found.differs.is_some() || any_test(Verdict::Differs) => Standing::Valid,
        Some(_) => Standing::Fixed,
    }
}

fn is_open_to_conventions(scene: &Scene) -> bool {
    scene.code.python().is_some() && scene.about().inputs.conventions.is_some()
}

fn fixed_bound(scene: &Scene) -> Option<String> {
    scene.compiled_code().ok()?.fixed_bound()
}
