//! Carries out each command with the user's function for it, or with the lab's own algorithm if there is none.

use super::built_in;
use super::list::PythonList;
use crate::instance::{Command, Node};
use crate::operation_kind::OperationKind;
use crate::output::Direction;
use crate::run::{HeapRecording, carry_out};
use faultline_base::sentence::monospace;
use faultline_base::{ErrorCode, Halt, OrHalt, Sentence, Value, sentence};
use faultline_core::python::interpreter::shapes::{Shaped, list_of, spelt, unexpected};
use faultline_core::python::interpreter::{Returned, Transcript};

/// Returns the name of the Python function for an operation. A change of key has none.
pub fn function_for(kind: OperationKind) -> Option<&'static str> {
    match kind {
        OperationKind::Insert => Some("insert"),
        OperationKind::Extract => Some("extract"),
        OperationKind::Delete => Some("delete"),
        OperationKind::ChangeKey => None,
        OperationKind::Build => Some("build"),
        OperationKind::Sort => Some("sort"),
    }
}

pub async fn carry_out_all(elements: &mut PythonList, transcript: &mut Transcript) -> OrHalt {
    let instance = elements.instance.clone();
    let mut right_extracts = instance
        .kinds
        .extracts
        .then(|| HeapRecording::correct(instance.clone()).history.extracts)
        .into_iter()
        .flatten();
    for &command in &instance.commands {
        if command == Command::Extract
            && let Some(extraction) = right_extracts.next()
        {
            put_on_top(elements, extraction.node, transcript.last());
        }
        transcript.phase(command.kind().verb());
        let operation = PythonOperation::new(elements, command).map_err(|cause| {
            _ = transcript.add_own_step(Sentence::default(), 0);
            Halt::new(ErrorCode::Fault, format!("this code cannot {}: {cause}", instance.spell(command)))
        })?;
        match function_for(command.kind()).filter(|function| transcript.program.defines(function)) {
            Some(function) => operation.call(function, elements, transcript).await?,
            None => {
                let sentence = sentence!(
                    "Your code has no function to {}, so the built-in code does that.",
                    instance.spell(command)
                );
                let spent = transcript.add_own_step(sentence, operation.before.len());
                elements.begin(command, operation.old(), transcript.last());
                elements.adopt(operation.right, transcript.last());
                spent?;
            }
        }
        elements.end(command, transcript.last());
    }
    Ok(())
}

/// Makes `wanted` the root if the root has the same key. Python cannot tell equal keys apart, and a later command may
/// name any element that the correct code would have left in the heap.
fn put_on_top(elements: &mut PythonList, wanted: Node, step: usize) {
    let mut nodes = elements.nodes();
    if let Some(index) = nodes.iter().position(|node| *node == wanted).filter(|_| nodes[0].key == wanted.key) {
        nodes.swap(0, index);
        elements.place(nodes.into_iter().map(Some).collect(), step);
    }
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
    /// Fails if earlier operations have gone so wrong that this one is impossible.
    fn new(elements: &PythonList, command: Command) -> Result<Self, &'static str> {
        let before = elements.nodes();
        let index_of = |id| before.iter().position(|node| node.id == id);
        let held = |id| index_of(id).ok_or("the heap no longer holds that element");
        let (index, numbered) = match command {
            Command::Insert(node) if index_of(node.id).is_some() => return Err("the heap still holds that element"),
            Command::Insert(node) => (None, Command::Insert(Node { id: before.len() as u32, ..node })),
            Command::Extract if before.is_empty() => return Err("the heap is empty"),
            Command::Extract => (Some(0), command),
            Command::Delete(id) => (Some(held(id)?), Command::Delete(held(id)? as u32)),
            Command::ChangeKey(node) => {
                (Some(held(node.id)?), Command::ChangeKey(Node { id: held(node.id)? as u32, ..node }))
            }
            Command::Build | Command::Sort => (None, command),
        };
        let right = built_in::run(&before, command.node(), elements.instance.convention, |heap| {
            carry_out(heap, numbered).unwrap_or(Ok(()))
        });
        Ok(Self { command, before, index, right })
    }

    fn old(&self) -> Option<Node> {
        self.index.map(|index| self.before[index])
    }

    fn arguments(&self, elements: &PythonList) -> Vec<Value> {
        let scale = &elements.instance.scale;
        let convention = elements.instance.convention;
        let list = std::iter::repeat_n(Value::Null, convention.base)
            .chain(self.before.iter().map(|node| scale.value(node.key)));
        let second = match self.command {
            Command::Insert(node) => Some(scale.value(node.key)),
            Command::Delete(_) => self.index.map(|index| convention.shown_index(index).into()),
            _ => None,
        };
        [list.collect()].into_iter().chain(second).collect()
    }

    async fn call(self, function: &'static str, elements: &mut PythonList, transcript: &mut Transcript) -> OrHalt {
        let first_step = transcript.next_step();
        let returned = transcript.call(function, &self.arguments(elements), true).await;
        let ending = returned.map(|returned| self.read(&returned, elements));
        let old = if let Ok(Ok((_, old))) = &ending { *old } else { self.old() };
        elements.begin(self.command, old, first_step);
        let base = elements.instance.convention.base;
        for write in
            transcript.changed_argument().iter().flat_map(|list| list.values()).filter(|write| write.data.is_list())
        {
            let keys: Vec<_> = write.data.items().iter().skip(base).map(|item| elements.passing_key(item)).collect();
            elements.match_keys(&keys, write.step);
        }
        let (keys, _) = ending?.map_err(|cause| transcript.refuse(function, &cause))?;
        if old == self.old() && keys.iter().eq(self.right.nodes.iter().map(|node| &node.key)) {
            elements.adopt(self.right, transcript.last());
        } else {
            elements.match_keys(&keys.into_iter().map(Some).collect::<Vec<_>>(), transcript.last());
            elements.direction = self.direction(&elements.nodes());
        }
        Ok(())
    }

    /// Reads what a call has left, and returns the keys in the list and the element that was removed.
    fn read(&self, Returned { result, changed }: &Returned, elements: &PythonList) -> Shaped<(Vec<f64>, Option<Node>)> {
        let (front, rest) = changed.items().split_at(elements.instance.convention.base.min(changed.items().len()));
        if front.len() < elements.instance.convention.base || front.iter().any(|first| !first.is_null()) {
            return Err(sentence!(
                "the list must keep None in front, since the root is at index 1, and is {}",
                monospace(spelt(changed))
            ));
        }
        let keys = list_of("the list", "keys", &rest.to_vec().into(), |item| elements.key(item))?;
        let is_untouched = keys.iter().eq(self.before.iter().map(|node| &node.key));
        if is_untouched && result.is_list() && result != changed {
            return Err("it returns a new list; it must change the list that it is given".into());
        }
        if self.command != Command::Extract || result.is_null() {
            return Ok((keys, self.old()));
        }
        let extracted = self.before.iter().find(|node| Some(node.key) == elements.key(result));
        let extracted = extracted.ok_or_else(|| unexpected("its result", "the key that it took out", result))?;
        Ok((keys, Some(*extracted)))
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
