//! Finds the known mistake that a student's code makes.

use faultline_base::Draft;
use faultline_base::Result;
use faultline_core::host::Runner;
use faultline_scene::Scene;
use faultline_scene::stage::Outcome;
use faultline_scene::stage::test_table::{TestResult, run_tests};

/// Gives the mistake of the first wrong preset that fails the same tests, in the same way, as the scene's own code.
/// If the search has `found` an input that breaks that code, the preset has to fail on it too.
pub async fn behind_code(
    scene: &Scene,
    tests: &[TestResult],
    found: Option<&Draft>,
    runner: &Runner,
) -> Result<Option<&'static str>> {
    let failure = |test: &TestResult| (test.group, test.index, test.failure.clone());
    for preset in scene.code_template().wrong_presets {
        let theirs = run_tests(&Scene { code: preset.code(), ..scene.clone() }, runner).await?;
        if !tests.iter().all(|own| theirs.iter().any(|their| failure(their) == failure(own))) {
            continue;
        }
        let Some(input) = found else { return Ok(Some(preset.mistake)) };
        let run = Scene::new(scene.lab, input.clone()).run(&preset.code(), runner).await;
        if run.is_ok_and(|run| Outcome::of(&*run).fails()) {
            return Ok(Some(preset.mistake));
        }
    }
    Ok(None)
}
