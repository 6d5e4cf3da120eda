//! What the service asks of its host, and what it does when the host fails.

use super::python_host::{PythonHost, findings_for};
use super::sheets::{SIX_KEYS, sheet_of};
use faultline_base::value::to_json;
use faultline_base::{Error, Result, Value, list, map};
use faultline_core::code::Code;
use faultline_core::host::{Runner, at_once};
use faultline_scene::{Activity, Homework, Scene, link};
use faultline_service::api::calls;
use faultline_service::api::marking::{self, GivenFiles};
use std::cell::RefCell;
use std::rc::Rc;

const CODE: &str = "def delete(a, i):\n    pass\n";

/// Answers as Python would for `CODE`, whose function leaves its list as it is.
fn answers(batch: &Value) -> Vec<String> {
    let outcome = |script: &Value| list![script.at(0).clone(), list![], list![]];
    let answer = |call: &Value| {
        let request = call.get("request");
        match request.get("kind").text() {
            None => findings_for(&["delete"]),
            Some("try") => {
                let tried = |script: &Value| list!["finished", 1_usize, Value::Null, list![outcome(script)]];
                map! { "result": request.get("scripts").items().iter().map(tried).collect::<Value>() }
            }
            Some(_) => {
                let script = request.get("script");
                let result = list![outcome(script), script.at(1).at(0).at(3).clone()];
                map! { "calls": list![map! {}, map! { "result": result, "lines": 1_usize, "last_line": 2_usize }] }
            }
        }
    };
    batch.get("calls").items().iter().map(|call| to_json(&answer(call))).collect()
}

/// Gives a runner whose Python fails from the batch with this number on, and the list of the batches that it was sent.
fn runner_failing_from(failing: usize) -> (Runner, Rc<RefCell<Vec<Value>>>) {
    let batches = Rc::new(RefCell::new(Vec::new()));
    let sent = batches.clone();
    let host = PythonHost::new(move |batch| {
        sent.borrow_mut().push(batch.clone());
        if sent.borrow().len() > failing {
            Err(Error::unreadable("it is offline").of_the_host())
        } else {
            Ok(answers(batch))
        }
    });
    (Runner::new(Rc::new(host)), batches)
}

fn mark_two_equal_programs(runner: &Runner) -> Result<String> {
    let sheet = sheet_of(&[("Write it", SIX_KEYS, "")]);
    let answer = Scene { code: Code::Python(CODE.into()), ..link::read(SIX_KEYS).unwrap() };
    let hand_in = |name: &str| {
        let mut homework =
            Homework { student: Some(name.into()), is_handed_in: true, ..Homework::new(sheet.as_str().into()) };
        homework.set_answer(1, &link::write(&answer));
        link::write(&Scene::awaiting(answer.lab, Activity::Homework(homework)))
    };
    let hand_ins = [hand_in("Student 1"), hand_in("Student 2")].join("\n");
    at_once(marking::mark(&hand_ins.into(), &map! { "sheet": sheet.as_str() }, GivenFiles::default(), runner))
}

#[test]
fn whenever_python_becomes_unavailable_marking_fails_and_nobody_gets_a_wrong_mark() {
    let (runner, batches) = runner_failing_from(usize::MAX);
    assert!(mark_two_equal_programs(&runner).unwrap().contains("This code still fails"));
    assert!(batches.borrow().len() > 3);
    for failing in 0..batches.borrow().len() {
        let error = mark_two_equal_programs(&runner_failing_from(failing).0).unwrap_err();
        assert!(error.to_string().contains("it is offline"), "{failing}: {error}");
    }
}

#[test]
fn each_program_is_marked_in_a_fresh_interpreter_and_an_equal_program_is_not_run_again() {
    let (runner, batches) = runner_failing_from(usize::MAX);
    mark_two_equal_programs(&runner).unwrap();
    let fresh = batches.borrow().iter().filter(|batch| *batch.get("fresh") == true.into()).count();
    assert_eq!(fresh, 1);
}

#[test]
fn the_search_sends_its_calls_in_batches_and_fails_if_the_host_does() {
    let scene = map! { "lab": "heap", "python": CODE, "input": map! {} };
    let (runner, batches) = runner_failing_from(usize::MAX);
    assert!(Value::from_json(&at_once(calls::counterexample(&scene, &runner)).unwrap()).has("breaks"));
    assert!(
        batches.borrow().iter().any(|batch| batch.get("calls").at(0).get("request").get("scripts").items().len() >= 8)
    );
    for failing in 0..batches.borrow().len() {
        assert!(at_once(calls::counterexample(&scene, &runner_failing_from(failing).0)).is_err(), "{failing}");
    }
}
