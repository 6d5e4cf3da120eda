//! The service's asynchronous calls, made with the host that never waits.

use faultline::linked::runner;
use faultline_base::Result;
use faultline_core::host::at_once;
use faultline_core::lab::questions::{Round, Rounds};
use faultline_scene::{Scene, Task};
use faultline_service::classroom::handout::{self, HandoutOptions};
use faultline_service::classroom::marking::marks::Marks;
use faultline_service::classroom::marking::{self, Batch};
use faultline_service::classroom::setting::posing::{self, PosedSheet};
use faultline_service::classroom::sheet::Question;
use faultline_service::classroom::sheet::drafting;
use faultline_service::classroom::sheet::vetting::{self, Flaw, Vetting};
use faultline_service::classroom::tasks::grade::{Grade, PartVerdict, WrongPart};
use faultline_service::classroom::tasks::{self, by_hand};

pub fn question_from(scene: &Scene) -> Result<Question> {
    at_once(drafting::question_from(scene, &runner()))
}

pub fn vet(question: &Question) -> Option<Flaw> {
    vetting_of(question).flaw
}

pub fn vetting_of(question: &Question) -> Vetting {
    at_once(vetting::vet(question, &runner())).unwrap()
}

pub fn pose(sheet: &str, student: Option<&str>) -> Result<PosedSheet> {
    at_once(posing::pose(&sheet.into(), student, &runner()))
}

pub fn check(sheet: &str, student: Option<&str>, number: usize, work: &Scene) -> Result<Grade> {
    at_once(tasks::check(&sheet.into(), student, number, work, &runner()))
}

pub fn mark(hand_ins: &str, sheet: &str) -> Result<Marks> {
    at_once(marking::mark(&Batch { pasted: hand_ins.into(), sheet: Some(sheet.into()), ..Batch::default() }, &runner()))
}

pub fn rounds(scene: &Scene) -> Result<Rounds> {
    at_once(by_hand::rounds(Task::Do, scene, &runner()))
}

pub fn slip(scene: &Scene, index: usize, round: &dyn Round, picks: &[u32]) -> Option<WrongPart> {
    match at_once(by_hand::judge(Task::Do, scene, index, round, picks, &runner())) {
        PartVerdict::Wrong(part) => Some(part),
        _ => None,
    }
}

pub fn handout(scene: &Scene, options: HandoutOptions) -> Result<String> {
    at_once(handout::handout(scene, options, &runner()))
}

pub fn solve_to_json(scene: &Scene, limit: usize) -> Result<String> {
    at_once(scene.solve_to_json(limit, &runner()))
}
