//! A reader often has to try an input to know what it has read. It only does so with plain inputs, which need no module
//! and no Python, and so it never has to wait.

use faultline_base::Draft;
use faultline_core::host::{Runner, at_once};
use faultline_core::run::Check;
use faultline_scene::labs::host_with_all_labs;
use faultline_scene::{LabId, Scene};
use std::rc::Rc;

/// Tells whether a draft is a valid plain input of the lab. A program's text is not a plain input.
pub fn is_valid(lab: LabId, input: &Draft) -> bool {
    at_once(Scene::new(lab, input.clone()).check(input, &runner())).is_ok()
}

/// Tells whether the lab's known bug breaks a check on this input.
pub fn shows_the_bug(lab: LabId, input: &Draft) -> bool {
    let run = at_once(Scene::new(lab, input.clone()).run(&lab.about().code_template.bug(), &runner()));
    run.is_ok_and(|run| run.checks(run.outline().last).iter().any(Check::is_broken))
}

pub fn runner() -> Runner {
    Runner::new(Rc::new(host_with_all_labs()))
}
