//! Inputs that suit the user's code: one of ours that calls its functions, and the one that its own driver makes.

use super::findings::Plan;
use super::job::Job;
use super::requests::request;
use crate::convention::Convention;
use crate::keys::{mirror_keys, starts_as_a_heap};
use crate::operation_kind::OperationKind;
use crate::order::Order;
use crate::schema::OPS;
use crate::typed::tidy;
use faultline_base::{Draft, Error, Result, Value, list, map};
use faultline_core::python::interpreter::Program;

/// Words in the name of a class or a function that suggest a heap, in several languages.
const HEAP_WORDS: [&str; 10] =
    ["heap", "priori", "pq", "monticul", "montícul", "halde", "mucchio", "sift", "swim", "percolate"];
/// Pieces of the index of a parent, and of a child, without their spaces.
const HALVES: [&str; 4] = ["//2", "//=2", ">>1", ">>=1"];
const PARENTS: [&str; 3] = ["-1)/", "-1)>>1", "-1>>1"];
const DOUBLES: [&str; 4] = ["2*", "*2", "*=2", "<<1"];

/// Makes an input from bare keys and from operations on bare keys, for a min-heap.
fn min_heap_input(keys: &[u32], operations: Vec<Value>) -> Draft {
    let slots: Value = keys.iter().copied().map(Value::from).collect();
    let mut input = Draft(map! { "slots": slots, "ops": Value::from(operations), "order": "min" });
    tidy(&mut input, Draft::NULL);
    input
}

fn in_convention(mut input: Draft, convention: Convention) -> Draft {
    if convention.order == Order::Max {
        mirror_keys(&mut input);
    }
    convention.choose_in(&mut input);
    input
}

fn inserts_and_extracts(inserts: bool, extracts: bool) -> Draft {
    let insert = |key: u32| list![OperationKind::Insert, key];
    let mut operations: Vec<Value> = if inserts { [1, 4].map(insert).into() } else { Vec::new() };
    operations.extend(vec![list![OperationKind::Extract]; if extracts { 2 } else { 0 }]);
    min_heap_input(&[2, 3, 5, 8, 6], operations)
}

/// Gives a small input that calls the plan's functions, in its convention.
pub fn example_for(plan: Plan) -> Draft {
    let on_a_heap = |operation: Value| min_heap_input(&[1, 5, 2, 7, 8, 3, 4], vec![operation]);
    let on_an_array = |operations: &[OperationKind]| {
        min_heap_input(&[7, 1, 4, 2, 3, 5, 6], operations.iter().map(|kind| list![*kind]).collect())
    };
    let rises = plan.does(plan.order().pick(Job::Decrease, Job::Increase));
    let input = match plan.jobs().find(|job| *job != Job::Peek) {
        None | Some(Job::Insert | Job::Extract | Job::Peek) => {
            inserts_and_extracts(plan.does(Job::Insert), plan.does(Job::Extract))
        }
        Some(Job::Delete | Job::Remove) => on_a_heap(list![OperationKind::Delete, 8_u32]),
        Some(Job::Decrease | Job::Increase) if rises => on_a_heap(list![OperationKind::ChangeKey, 8_u32, 0_u32]),
        Some(Job::Decrease | Job::Increase) => on_a_heap(list![OperationKind::ChangeKey, 1_u32, 9_u32]),
        Some(Job::Replace) => on_a_heap(list![OperationKind::Replace, 9_u32]),
        Some(Job::PushPop) => on_a_heap(list![OperationKind::PushPop, 9_u32]),
        Some(Job::Build) if !plan.does(Job::Sort) => on_an_array(&[OperationKind::Build]),
        Some(Job::Build | Job::Sort) => on_an_array(&[OperationKind::Build, OperationKind::Sort]),
    };
    in_convention(input, plan.convention())
}

/// Tells whether the text works out the index of a parent or a child. The middle of a range, `(low + high) // 2`, is neither.
fn has_a_formula(text: &str) -> bool {
    let dense: String = text.split_whitespace().collect();
    let has_any = |pieces: &[&str]| pieces.iter().any(|piece| dense.contains(piece));
    let halves_a_name =
        HALVES.iter().flat_map(|half| dense.match_indices(half)).any(|(at, _)| !dense[..at].ends_with(')'));
    let is_a_child = has_any(&DOUBLES) && (has_any(&HALVES) || has_any(&["+1"]));
    dense.contains('[') && (halves_a_name || has_any(&PARENTS) || is_a_child)
}

/// Guesses an input from the text alone, for source that looks like a heap. The order is only what its names say.
pub fn suggested_by(source: &str) -> Option<Draft> {
    let text = source.to_lowercase();
    if !has_a_formula(&text) && !HEAP_WORDS.iter().any(|word| text.contains(word)) {
        return None;
    }
    let headers =
        || text.lines().map(str::trim_start).filter(|line| line.starts_with("def ") || line.starts_with("class "));
    let mentions =
        |word: &str| headers().filter(|line| line.split('(').next().is_some_and(|name| name.contains(word))).count();
    let only_sorts = mentions("sort") > 0 && !text.contains(".append(");
    let is_max = mentions("max") > mentions("min")
        || mentions("max") == mentions("min") && (only_sorts || text.contains("largest"));
    let input = match only_sorts {
        true => min_heap_input(&[7, 1, 4, 2, 3, 5, 6], vec![list![OperationKind::Build], list![OperationKind::Sort]]),
        false => inserts_and_extracts(true, true),
    };
    Some(in_convention(input, Convention { order: if is_max { Order::Max } else { Order::Min }, base: 0 }))
}

/// Runs the driver, and gives the input with the operations that it has made on its first heap.
pub async fn own_example(program: &Program, plan: Plan<'_>) -> Result<Draft> {
    let convention = plan.convention();
    let answer = program.ask(&request("example", plan, convention.base)).await?.result;
    let row = |operation: &Value| {
        let job = Job::ALL.into_iter().find(|job| operation.at(0).text() == Some(job.name()))?;
        let (key, new_key) = (operation.at(1), operation.at(2));
        Some(match job {
            Job::Insert => list![OperationKind::Insert, key],
            Job::Replace => list![OperationKind::Replace, key],
            Job::PushPop => list![OperationKind::PushPop, key],
            Job::Extract => list![OperationKind::Extract],
            Job::Delete | Job::Remove => list![OperationKind::Delete, key],
            Job::Decrease | Job::Increase => list![OperationKind::ChangeKey, key, new_key],
            Job::Build => list![OperationKind::Build],
            Job::Sort => list![OperationKind::Sort],
            Job::Peek => return None,
        })
    };
    let mut rows: Vec<Value> = answer.at(1).items().iter().filter_map(row).collect();
    if let Some(sort) = rows.iter().position(|row| OperationKind::of_row(row) == Some(OperationKind::Sort)) {
        rows.truncate(sort + 1);
    }
    let Some(first) = rows.first().and_then(OperationKind::of_row) else {
        return Err(Error::invalid("the driver has called none of the heap’s functions; it gets no typed input here"));
    };
    let mut input = Draft(map! { "slots": answer.at(0).clone(), "ops": Value::from(rows) });
    convention.choose_in(&mut input);
    tidy(&mut input, Draft::NULL);
    if first != OperationKind::Build && starts_as_a_heap(&input, convention.order) == Some(false) {
        input.entry(OPS.key).items_mut().insert(0, list![OperationKind::Build]);
    }
    Ok(input)
}
