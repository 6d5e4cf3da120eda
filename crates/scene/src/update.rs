use crate::Scene;
use faultline_base::Value;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// A scene without the large parts that the worker already has, so that stepping through a large input sends only small
/// messages.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SceneUpdate {
    scene: Scene,
    keeps_input: bool,
    keeps_recorded: bool,
    keeps_tests: bool,
    /// The options of the view that are as before. In `scene` they are null.
    kept_options: Vec<Arc<str>>,
}

impl SceneUpdate {
    pub fn between(known: Option<&Scene>, scene: &Scene) -> Self {
        let mut update = Self {
            scene: scene.clone(),
            keeps_input: false,
            keeps_recorded: false,
            keeps_tests: false,
            kept_options: Vec::new(),
        };
        let Some(known) = known else { return update };
        update.keeps_input = leave_out(&mut update.scene.input, &known.input);
        update.keeps_recorded = leave_out(&mut update.scene.recorded, &known.recorded);
        if scene.tests == known.tests {
            update.keeps_tests = true;
            update.scene.tests = Vec::new();
        }
        for (option, value) in update.scene.view.entries_mut() {
            if leave_out(value, known.view.get(option)) {
                update.kept_options.push(option.clone());
            }
        }
        update
    }

    /// Puts the left-out parts back. `known` has to be the scene that `between` was given.
    pub fn applied_to(self, known: Option<&Scene>) -> Scene {
        let mut scene = self.scene;
        let Some(known) = known else { return scene };
        if self.keeps_input {
            scene.input = known.input.clone();
        }
        if self.keeps_recorded {
            scene.recorded = known.recorded.clone();
        }
        if self.keeps_tests {
            scene.tests = known.tests.clone();
        }
        for option in self.kept_options {
            *scene.view.entry(&option) = known.view.get(&option).clone();
        }
        scene
    }
}

/// Makes a value null if it is the known one, and says whether it was.
fn leave_out(value: &mut Value, known: &Value) -> bool {
    let is_known = value == known;
    if is_known {
        *value = Value::Null;
    }
    is_known
}
