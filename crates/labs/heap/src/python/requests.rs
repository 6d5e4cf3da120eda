//! Turns the lab's commands into calls of the user's functions, and those into requests that `requests.py` answers.

use super::built_in::correct_code;
use super::findings::Plan;
use super::job::Job;
use crate::instance::{Command, Instance, Node};
use crate::moves::Heap;
use crate::run::carry_out;
use faultline_base::{Value, list, map};
use faultline_core::run::{Keep, Recorder};

/// One command, as the user's code is to carry it out.
#[derive(Clone, Copy)]
pub struct Call {
    pub job: Job,
    /// The key that is put in, or the key of the element that is deleted or changed.
    pub key: Option<f64>,
    pub new_key: Option<f64>,
    /// Where that element probably is. Among equal keys, this says which is meant.
    pub index: Option<usize>,
}

/// Gives the instance as the plan's code sees it: counted from its base, and without a build that its sort does itself.
pub fn as_seen_by(plan: Plan, mut instance: Instance) -> Instance {
    if !plan.is_standard() && !plan.adapter().is_null() {
        instance.convention.base = plan.convention().base;
    }
    instance.sorts_top_first = plan.sorts_top_first(instance.order());
    match &instance.commands[..] {
        [earlier @ .., Command::Build, Command::Sort] if plan.sorts_any_list() => {
            instance.with_script(instance.array.clone(), [earlier, &[Command::Sort]].concat())
        }
        _ => instance,
    }
}

/// Finds the job that carries out a command, if the plan has it. `old` is the element that the command names.
pub fn job_for(plan: Plan, command: Command, old: Option<Node>) -> Option<Job> {
    let job = match command {
        Command::Insert(_) => Job::Insert,
        Command::Extract => Job::Extract,
        Command::Delete(_) if plan.does(Job::Delete) => Job::Delete,
        Command::Delete(_) => Job::Remove,
        Command::ChangeKey(node) if node.key < old?.key => Job::Decrease,
        Command::ChangeKey(node) if node.key > old?.key => Job::Increase,
        Command::ChangeKey(_) => return None,
        Command::Build => Job::Build,
        Command::Sort => Job::Sort,
        Command::Replace(_) => Job::Replace,
        Command::PushPop(_) => Job::PushPop,
    };
    plan.does(job).then_some(job)
}

/// Gives the id of the element that a command deletes or changes.
pub fn named_id(command: Command) -> Option<u32> {
    match command {
        Command::Delete(id) | Command::ChangeKey(Node { id, .. }) => Some(id),
        _ => None,
    }
}

/// Gives the call for each command, or None where the plan has no function for it.
pub fn calls_for(plan: Plan, instance: &Instance) -> Vec<Option<Call>> {
    // Only an element that is named after some other command has to be looked for, by running the correct code.
    let has_to_run = instance.commands.iter().skip(1).any(|command| named_id(*command).is_some());
    let code = correct_code(instance.convention);
    let start = if has_to_run { &instance.array[..] } else { &[] };
    let mut heap = Heap::new(start, instance.convention, &code, Recorder::new(Keep::OnlyTheEnd));
    let mut calls = Vec::new();
    for &command in &instance.commands {
        let index = named_id(command).and_then(|id| if has_to_run { heap.index_of(id) } else { Some(id as usize) });
        let old = index
            .and_then(|index| if has_to_run { heap.array.latest(index) } else { instance.array.get(index).copied() });
        let new = command.node().map(|node| node.key);
        let (key, new_key) = if old.is_some() { (old.map(|node| node.key), new) } else { (new, None) };
        calls.push(job_for(plan, command, old).map(|job| Call { job, key, new_key, index }));
        if has_to_run && command != Command::Sort {
            _ = carry_out(&mut heap, command);
        }
    }
    calls
}

/// Writes a script, which is the keys that a heap starts with and the calls that follow. An object cannot be started with
/// keys that are no heap, so a first call that takes any list is given them itself.
pub fn script(plan: Plan, instance: &Instance, start: &[Node], calls: &[Call]) -> Value {
    let value = |key: Option<f64>| key.map_or(Value::Null, |key| instance.scale.value(key));
    let mut keys: Value = start.iter().map(|node| instance.scale.value(node.key)).collect();
    let mut operations: Vec<Value> =
        calls.iter().map(|call| list![call.job.name(), value(call.key), value(call.new_key), call.index]).collect();
    if !plan.is_list() && calls.first().is_some_and(|call| takes_any_list(plan, call.job)) {
        operations[0].items_mut()[1] = std::mem::replace(&mut keys, list![]);
    }
    list![keys, Value::from(operations)]
}

pub fn takes_any_list(plan: Plan, job: Job) -> bool {
    job == Job::Build || job == Job::Sort && plan.sorts_any_list()
}

/// Starts a request of some kind: `record`, `try`, `costs` or `example`.
pub fn request(kind: &str, plan: Plan, base: usize) -> Value {
    map! { "kind": kind, "plan": plan.adapter().clone(), "base": base }
}

/// Asks for one script to be run line by line. The answer has a call for the start, and one for each operation.
pub fn to_record(plan: Plan, instance: &Instance, start: &[Node], calls: &[Call], records: bool) -> Value {
    let mut request = request("record", plan, instance.convention.base);
    request.set("script", script(plan, instance, start, calls));
    request.set("records", records.into());
    request
}

/// What one operation has led to.
#[derive(Clone, Copy)]
pub struct Outcome<'a>(pub &'a Value);

impl<'a> Outcome<'a> {
    pub fn keys(self) -> &'a Value {
        self.0.at(0)
    }

    /// Returns None if the function returns no key.
    pub fn result(self) -> Option<&'a Value> {
        self.0.at(1).items().first()
    }

    /// Gives what a peek returns after the operation. Returns None if there was no peek.
    pub fn peeked(self) -> Option<&'a Value> {
        self.0.at(2).items().first()
    }
}
