//! Python in a link can send the page any answer. Whatever it sends is drawn or refused.

use super::python_host::{PythonHost, findings_for};
use super::support::{VIEWPORTS, assert_keys_are_distinct, examples};
use faultline_base::value::to_json;
use faultline_base::{Result, Rng, Value, list, map};
use faultline_core::code::Code;
use faultline_core::host::{Runner, at_once};
use faultline_scene::Scene;
use faultline_scene::stage::{FrameOptions, Stage};
use std::cell::RefCell;
use std::rc::Rc;

const SOURCE: &str = "def f(a):\n    for i in a:\n        break";
const ROUNDS: usize = 12;

/// Each value, and all that it holds.
fn parts(value: &Value) -> Vec<Value> {
    let inner = value.items().iter().chain(value.entries().iter().map(|(_, value)| value));
    inner.flat_map(parts).chain([value.clone()]).collect()
}

/// Mostly from the pool, so that a forgery gets past the first checks.
fn any(pool: &[Value], rng: &mut Rng) -> Value {
    let odd = [Value::Null, true.into(), (-1.0).into(), 0.5.into(), 256.0.into(), 1e300.into(), "inf".into(), list![]];
    let from = if pool.is_empty() || rng.one_in(3) { &odd } else { pool };
    from[rng.below(from.len())].clone()
}

/// With a few parts dropped, repeated, moved or replaced.
fn damaged(value: &Value, pool: &[Value], rng: &mut Rng) -> Value {
    let mut value = if rng.one_in(60) { any(pool, rng) } else { value.clone() };
    if value.is_list() {
        let items = value.items_mut();
        items.iter_mut().for_each(|item| *item = damaged(item, pool, rng));
        match rng.below(8) {
            0 => items.truncate(rng.below(items.len() + 1)),
            1 => items.extend(items.first().cloned()),
            2 => rng.shuffle(items),
            _ => {}
        }
    } else if !value.entries().is_empty() {
        value.entries_mut().iter_mut().for_each(|(_, part)| *part = damaged(part, pool, rng));
    }
    value
}

/// Forges the answer to any call. `output` is the lab's right one.
fn forged(call: &Value, output: &Value, rng: &mut Rng) -> Value {
    if call.has("wanted") {
        let defined = call.get("wanted").items().iter().filter(|_| !rng.one_in(3));
        let hints = map! { "indexes": list!["i", "a"], "returned": list!["i"], "numbers": list![] };
        return map! { "functions": defined.map(|wanted| wanted.at(0).clone()).collect::<Value>(), "hints": hints };
    }
    if call.has("examiner") {
        let jobs = ["insert", "extract", "peek", "delete", "decrease", "build", "sort", "solve"];
        let mut answer = findings_for(&jobs.into_iter().filter(|_| !rng.one_in(3)).collect::<Vec<_>>());
        let mut plan = answer.get("result").get("plans").at(0).get("adapter").clone();
        plan.set("is_list", rng.one_in(2).into());
        answer.set("result", map! { "plans": list![map! { "adapter": damaged(&plan, &parts(&plan), rng) }] });
        return answer;
    }
    if call.has("request") {
        let script = call.get("request").get("script");
        let right = list![list![script.at(0).clone(), list![script.at(0).at(0).clone()], list![]], 0_usize];
        let calls = (0..=script.at(1).items().len()).map(|_| forged_call(script, &right, &parts(script), rng));
        return map! { "calls": calls.collect::<Value>() };
    }
    // A function of the regions lab returns its parts as a list.
    let parts_as_a_list = list![output.get("points").clone(), output.get("violations").clone()];
    let right = if output.has("violations") { &parts_as_a_list } else { output };
    forged_call(call.get("arguments"), right, &[parts(call.get("arguments")), parts(output)].concat(), rng)
}

fn forged_call(arguments: &Value, right: &Value, pool: &[Value], rng: &mut Rng) -> Value {
    let first = arguments.at(0);
    let (result, changed) = (damaged(right, pool, rng), damaged(first, pool, rng));
    let ending = [parts(&result), vec![changed]].concat();
    let step = |_| {
        let change = |name: &str| {
            let data = if name.is_empty() { damaged(first, pool, rng) } else { any(&ending, rng) };
            list![if name.is_empty() { "" } else { "f" }, name, (!rng.one_in(9)).then_some("\u{1}<b>"), data]
        };
        let changes: Value = ["", "a", "i", "i"].into_iter().map(change).collect();
        list![rng.below(5), rng.pick(&["f", "f", "g", ""]), rng.one_in(2), "é\n", changes]
    };
    let steps: Value = (0..4).map(step).collect();
    let kind =
        rng.one_in(12).then(|| rng.pick(&["exception", "syntax", "endless", "too-large", "stuck", "full", "other"]));
    let failure = kind.map(|kind| map! { "kind": kind, "line": rng.below(9) });
    map! { "result": result, "steps": steps, "failure": failure }
}

fn stage_of(scene: &Scene, output: &Value, seed: usize) -> Result<Stage> {
    let (output, rng) = (output.clone(), RefCell::new(Rng::new(seed as u64)));
    let host = PythonHost::new(move |batch| {
        Ok(batch
            .get("calls")
            .items()
            .iter()
            .map(|call| to_json(&forged(call, &output, &mut rng.borrow_mut())))
            .collect())
    });
    at_once(Stage::new(scene, None, &Runner::new(Rc::new(host))))
}

#[test]
fn whatever_the_interpreter_answers_each_step_is_drawn() {
    let (mut rng, mut finished) = (Rng::new(1), Vec::new());
    for example in examples().filter(|example| example.lab.about().takes_python) {
        let Ok(output) = faultline::solve(&to_json(&map! { "lab": example.lab.id(), "input": example.input.clone() }))
        else {
            continue;
        };
        let (output, scene) = (Value::from_json(&output), Scene { code: Code::Python(SOURCE.into()), ..example });
        for _ in 0..ROUNDS {
            let Ok(stage) = stage_of(&scene, &output, rng.below(1_000_000)) else { continue };
            for step in 0..=stage.last() {
                let frame = stage
                    .frame_without_feedback(&Scene { step, ..scene.clone() }, FrameOptions::of(rng.pick(&VIEWPORTS)));
                assert_keys_are_distinct(&frame.own_side().drawing);
                assert!((1..=3).contains(&frame.own_side().line));
                finished.extend((frame.is_at_end() && !frame.summary.outcome.halts()).then_some(scene.lab));
            }
        }
    }
    for lab in faultline_scene::LabId::all().filter(|lab| lab.about().takes_python) {
        assert!(finished.iter().filter(|one| **one == lab).count() > 5, "few forgeries get through in {}", lab.id());
    }
}
