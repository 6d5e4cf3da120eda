//! Finding the known wrong rule that a student's code follows.

use faultline_base::Draft;
use faultline_core::rules::Preset;
use faultline_scene::Scene;
use faultline_scene::stage::Outcome;
use faultline_scene::stage::cases::{Case, Verdict, judge_cases};

/// For the scene's own code: the first preset that fails the same tests in the same way, and the input that the search
/// found, if it took that.
pub fn behind_code(scene: &Scene, cases: &[Case], found: Option<&Draft>) -> Option<&'static str> {
    let failure = |case: &Case| (case.verdict == Verdict::Fails).then(|| case.remark.clone());
    let is_alike = |preset: &&Preset| {
        let theirs = judge_cases(&Scene { rules: preset.rules(), ..scene.clone() });
        let agrees = |own: &Case| {
            theirs
                .iter()
                .any(|their| (their.group, their.index, failure(their)) == (own.group, own.index, failure(own)))
        };
        let fails = |input: &Draft| {
            Scene::new(scene.lab, input.clone()).run(&preset.rules()).is_ok_and(|run| Outcome::of(&*run).fails())
        };
        cases.iter().all(agrees) && found.is_none_or(fails)
    };
    scene.rulebook().wrong_presets.iter().find(is_alike).map(|preset| preset.mistake)
}
