//! Finding the known wrong rule that a student's code follows.

use faultline_base::Draft;
use faultline_base::Result;
use faultline_core::host::Runner;
use faultline_scene::Scene;
use faultline_scene::stage::Outcome;
use faultline_scene::stage::cases::{Case, Verdict, judge_cases};

/// For the scene's own code: the first preset that fails the same tests in the same way, and the input that the search
/// found, if it took that.
pub async fn behind_code(
    scene: &Scene,
    cases: &[Case],
    found: Option<&Draft>,
    runner: &Runner,
) -> Result<Option<&'static str>> {
    let failure = |case: &Case| (case.group, case.index, (case.verdict == Verdict::Fails).then(|| case.remark.clone()));
    for preset in scene.rulebook().wrong_presets {
        let theirs = judge_cases(&Scene { rules: preset.rules(), ..scene.clone() }, runner).await?;
        if !cases.iter().all(|own| theirs.iter().any(|their| failure(their) == failure(own))) {
            continue;
        }
        let Some(input) = found else { return Ok(Some(preset.mistake)) };
        let run = Scene::new(scene.lab, input.clone()).run(&preset.rules(), runner).await;
        if run.is_ok_and(|run| Outcome::of(&*run).fails()) {
            return Ok(Some(preset.mistake));
        }
    }
    Ok(None)
}
