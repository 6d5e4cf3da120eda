//! Carries out each command with the user's function for it, or with the lab's own algorithm if there is none.

use super::built_in;
use super::findings::Plan;
use super::job::Job;
use super::list::PythonList;
use super::requests::{Call, Outcome, calls_for, named_id, takes_any_list, to_record};
use crate::instance::{Command, Instance, Node};
use crate::output::Direction;
use crate::run::{HeapRecording, carry_out};
use faultline_base::sentence::monospace;
use faultline_base::{ErrorCode, Halt, OrHalt, Sentence, Value, sentence};
use faultline_core::python::interpreter::shapes::{Shaped, list_of, spelt, unexpected, whole};
use faultline_core::python::interpreter::{PythonReply, Transcript};
use faultline_core::run::Check;
use std::collections::VecDeque;

const PEEKS: &str = "A peek gives the top key";

/// An object gets the keys that it starts with through its own inserts, which are not shown. If those go wrong, this
/// gives the instance in which they are operations like any other, so that the user can see how.
pub async fn with_visible_start(plan: Plan<'_>, instance: Instance, transcript: &mut Transcript) -> Instance {
    let first = calls_for(plan, &instance).into_iter().next().flatten();
    let needs_a_start = first.is_some_and(|call| !takes_any_list(plan, call.job));
    if plan.is_list()
        || !plan.does(Job::Insert)
        || plan.place().is_none()
        || instance.array.is_empty()
        || !needs_a_start
    {
        return instance;
    }
    let answers = transcript.request(&to_record(plan, &instance, &instance.array, &[], false)).await;
    let expected: Value = instance.array.iter().map(|node| instance.scale.value(node.key)).collect();
    if answers[0].result == expected {
        return instance;
    }
    let inserts = instance.array.iter().copied().map(Command::Insert);
    instance.with_script(Vec::new(), inserts.chain(instance.commands.iter().copied()).collect())
}

/// Runs the commands of the list's instance. Gives a broken check if a peek was wrong.
pub async fn carry_out_all(
    plan: Plan<'_>,
    elements: &mut PythonList,
    transcript: &mut Transcript,
) -> OrHalt<Option<Check>> {
    let instance = elements.instance.clone();
    let calls = calls_for(plan, &instance);
    let right_extracts = instance.kinds.extracts.then(|| HeapRecording::correct(instance.clone()).history.extracts);
    let mut right_extracts = right_extracts.into_iter().flatten();
    let mut answers: VecDeque<PythonReply> = VecDeque::new();
    let mut wrong_peek = None;
    for (position, &command) in instance.commands.iter().enumerate() {
        if let Some(extraction) = command.extracts().then(|| right_extracts.next()).flatten() {
            elements.exchange_equals(extraction.node, 0, transcript.last());
        }
        transcript.phase(command.kind().verb());
        let Some(call) = calls[position] else {
            answers.clear();
            PythonOperation::new(elements, command, transcript)?.leave_to_the_lab(elements, transcript)?;
            continue;
        };
        if answers.is_empty() {
            PythonOperation::new(elements, command, transcript)?;
            answers = ask(plan, &calls[position..], command, elements, transcript).await?;
        }
        let mut answer = answers.pop_front().unwrap_or_default();
        answer.first_line = plan.line(call.job);
        // Python cannot tell equal keys apart, so the element is the one at the index that the call was given.
        if let Some((id, index)) = named_id(command).zip(whole(answer.result.at(1))) {
            let named = elements.nodes().into_iter().find(|node| node.id == id);
            named.inspect(|node| elements.exchange_equals(*node, index as usize, transcript.last()));
        }
        let operation = PythonOperation::new(elements, command, transcript)?;
        let outcome = operation.follow(plan, call.job, answer, elements, transcript)?;
        elements.end(command, transcript.last());
        wrong_peek = wrong_peek.or_else(|| check_peek(plan, Outcome(&outcome), position, elements));
    }
    Ok(wrong_peek)
}

/// Makes the first of these calls. An object keeps its state only within one script, so it also gets all the calls that
/// follow until the lab has to step in.
async fn ask(
    plan: Plan<'_>,
    calls: &[Option<Call>],
    command: Command,
    elements: &PythonList,
    transcript: &mut Transcript,
) -> OrHalt<VecDeque<PythonReply>> {
    let start = elements.nodes();
    let mut calls: Vec<Call> =
        calls.iter().map_while(|call| *call).take(if plan.is_list() { 1 } else { usize::MAX }).collect();
    calls[0].index = named_id(command).and_then(|id| start.iter().position(|node| node.id == id));
    let request = to_record(plan, &elements.instance, &start, &calls, transcript.records());
    let mut answers = VecDeque::from(transcript.request(&request).await);
    if let Some(mut failed_start) = answers.pop_front().filter(|start| start.failure.is_some()) {
        failed_start.first_line = plan.line(calls[0].job);
        transcript.add_call(calls[0].job.name(), failed_start)?;
    }
    Ok(answers)
}

fn check_peek(plan: Plan, outcome: Outcome, position: usize, elements: &PythonList) -> Option<Check> {
    let peeked = outcome.peeked()?;
    let order = elements.instance.order();
    let top = elements
        .nodes()
        .into_iter()
        .map(|node| node.key)
        .reduce(|top, key| if order.puts_above(key, top) { key } else { top })?;
    (elements.key(peeked) != Some(top)).then(|| {
        let (function, top) = (plan.function(Job::Peek), elements.instance.scale.show(top));
        Check::judge(
            PEEKS,
            Some(format!("after operation {}, {function} gives {} and not {top}", position + 1, spelt(peeked))),
            None,
        )
    })
}

struct PythonOperation {
    command: Command,
    before: Vec<Node>,
    /// The index of the element that the command removes or changes.
    index: Option<usize>,
    /// The result of the lab's own algorithm for this command.
    right: built_in::BuiltInResult,
}

impl PythonOperation {
    /// Halts if earlier operations have gone so wrong that this one is impossible.
    fn new(elements: &PythonList, command: Command, transcript: &mut Transcript) -> OrHalt<Self> {
        Self::if_possible(elements, command).map_err(|cause| {
            _ = transcript.add_own_step(Sentence::default(), 0);
            Halt::new(ErrorCode::Fault, format!("this code cannot {}: {cause}", elements.instance.spell(command)))
        })
    }

    fn if_possible(elements: &PythonList, command: Command) -> Result<Self, &'static str> {
        let before = elements.nodes();
        let index_of = |id| before.iter().position(|node| node.id == id);
        let mut numbered = command;
        let index = match (command, named_id(command)) {
            (_, Some(id)) => Some(index_of(id).ok_or("the heap no longer holds that element")?),
            (Command::Extract | Command::Replace(_), _) if before.is_empty() => return Err("the heap is empty"),
            (Command::PushPop(node), _) => {
                before.first().filter(|root| elements.instance.order().puts_above(root.key, node.key)).map(|_| 0)
            }
            _ => command.extracts().then_some(0),
        };
        match (&mut numbered, index) {
            (Command::Delete(id) | Command::ChangeKey(Node { id, .. }), Some(index)) => *id = index as u32,
            (Command::Insert(node) | Command::Replace(node) | Command::PushPop(node), _) => {
                if index_of(node.id).is_some() {
                    return Err("the heap still holds that element");
                }
                node.id = before.len() as u32;
            }
            _ => {}
        }
        let right = built_in::run(&before, command.node(), elements.instance.convention, |heap| {
            carry_out(heap, numbered).unwrap_or(Ok(()))
        });
        Ok(Self { command, before, index, right })
    }

    /// Gives the element that the command should remove, or whose key it changes.
    fn old(&self) -> Option<Node> {
        self.index.map(|index| self.before[index]).or(self.command.node().filter(|_| self.command.extracts()))
    }

    fn leave_to_the_lab(self, elements: &mut PythonList, transcript: &mut Transcript) -> OrHalt {
        let command = self.command;
        let sentence = sentence!(
            "Your code has no function to {}, so the built-in code does that.",
            elements.instance.spell(command)
        );
        let spent = transcript.add_own_step(sentence, self.before.len());
        elements.begin(command, self.old(), transcript.last());
        elements.adopt(self.right, transcript.last());
        spent?;
        elements.end(command, transcript.last());
        Ok(())
    }

    /// Records a call that has been made, and moves the elements as it did. Gives its `Outcome`.
    fn follow(
        self,
        plan: Plan,
        job: Job,
        answer: PythonReply,
        elements: &mut PythonList,
        transcript: &mut Transcript,
    ) -> OrHalt<Value> {
        let first_step = transcript.next_step();
        let outcome = transcript.add_call(job.name(), answer).map(|result| result.at(0).clone());
        let ending = outcome.clone().map(|outcome| self.read(Outcome(&outcome), elements));
        let old = if let Ok(Ok((_, old))) = &ending { *old } else { self.old() };
        elements.begin(self.command, old, first_step);
        for write in transcript.followed().iter().flat_map(|list| list.values()).filter(|write| write.data.is_list()) {
            let keys: Vec<_> = write.data.items().iter().map(|item| elements.passing_key(item)).collect();
            elements.match_keys(&keys, write.step);
        }
        let (keys, _) = ending?.map_err(|cause| transcript.refuse(&plan.function(job), &cause))?;
        if old == self.old() && keys.iter().eq(self.right.nodes.iter().map(|node| &node.key)) {
            elements.adopt(self.right, transcript.last());
        } else {
            elements.match_keys(&keys.into_iter().map(Some).collect::<Vec<_>>(), transcript.last());
            elements.direction = self.direction(&elements.nodes());
        }
        outcome
    }

    /// Reads what a call has left, and returns the keys in the list and the element that was removed.
    fn read(&self, outcome: Outcome, elements: &PythonList) -> Shaped<(Vec<f64>, Option<Node>)> {
        if !outcome.keys().is_list() {
            return Err(sentence!("its heap cannot be read: it is {}", monospace(spelt(outcome.keys()))));
        }
        let keys = list_of("the list", "keys", outcome.keys(), |item| elements.key(item))?;
        let Some(result) = outcome.result().filter(|_| self.command.extracts()) else { return Ok((keys, self.old())) };
        let mut candidates = self.old().into_iter().chain(self.before.iter().copied()).chain(self.command.node());
        let extracted = candidates.find(|node| Some(node.key) == elements.key(result));
        Ok((keys, Some(extracted.ok_or_else(|| unexpected("its result", "the key that it took out", result))?)))
    }

    /// Works out which way the element that filled the hole has sifted, from the index at which it has ended.
    fn direction(&self, after: &[Node]) -> Direction {
        let ended = after.iter().position(|node| Some(node) == self.before.last());
        match self.index.filter(|index| index + 1 < self.before.len()) {
            Some(hole) if ended.is_some_and(|index| index < hole) => Direction::Up,
            Some(_) => Direction::Down,
            None => Direction::None,
        }
    }
}
