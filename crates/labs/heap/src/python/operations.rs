//! Carries out each command by the user's function for it, or by our own algorithm if there is none.

use super::built_in;
use super::elements::Elements;
use crate::instance::{Command, Node};
use crate::output::Direction;
use crate::run::{Run, carry_out};
use faultline_base::words::monospace;
use faultline_base::{ErrorCode, Halt, OrHalt, Value};
use faultline_core::python::interpreter::shapes::{Shaped, list_of, spelt, unexpected};
use faultline_core::python::interpreter::{Returned, Transcript};

pub fn function_for(verb: &str) -> Option<&'static str> {
    let functions = [("push", "insert"), ("pop", "extract"), ("erase", "delete"), ("build", "build"), ("sort", "sort")];
    functions.into_iter().find(|(known, _)| *known == verb).map(|(_, function)| function)
}

pub async fn carry_out_all(elements: &mut Elements, transcript: &mut Transcript) -> OrHalt {
    let instance = elements.instance.clone();
    let mut right_pops = instance.kinds.pops.then(|| Run::correct(instance.clone()).history.pops).into_iter().flatten();
    for &command in &instance.commands {
        if command == Command::Pop {
            right_pops.next().into_iter().for_each(|pop| put_on_top(elements, pop.node, transcript.last()));
        }
        transcript.phase(command.verb());
        let operation = Operation::new(elements, command).map_err(|cause| {
            _ = transcript.add_own_step(String::new(), 0);
            Halt::new(ErrorCode::Fault, format!("this code cannot {}: {cause}", instance.spell(command)))
        })?;
        match function_for(command.verb()).filter(|function| transcript.program.defines(function)) {
            Some(function) => operation.call(function, elements, transcript).await?,
            None => {
                let sentence = format!(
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

/// Equal keys cannot be told apart in Python, and a later command may name any of them that should still be there.
fn put_on_top(elements: &mut Elements, wanted: Node, step: usize) {
    let mut nodes = elements.nodes();
    if let Some(slot) = nodes.iter().position(|node| *node == wanted).filter(|_| nodes[0].key == wanted.key) {
        nodes.swap(0, slot);
        elements.place(nodes.into_iter().map(Some).collect(), step);
    }
}

struct Operation {
    command: Command,
    before: Vec<Node>,
    /// Of the element that it is about.
    slot: Option<usize>,
    /// What our own algorithm makes of it.
    right: built_in::Outcome,
}

impl Operation {
    /// Fails if earlier operations have gone so wrong that this one makes no sense.
    fn new(elements: &Elements, command: Command) -> Result<Self, &'static str> {
        let before = elements.nodes();
        let slot_of = |id| before.iter().position(|node| node.id == id);
        let held = |id| slot_of(id).ok_or("the heap no longer holds that element");
        let (slot, numbered) = match command {
            Command::Push(node) if slot_of(node.id).is_some() => return Err("the heap still holds that element"),
            Command::Push(node) => (None, Command::Push(Node { id: before.len() as u32, ..node })),
            Command::Pop if before.is_empty() => return Err("the heap is empty"),
            Command::Pop => (Some(0), command),
            Command::Erase(id) => (Some(held(id)?), Command::Erase(held(id)? as u32)),
            Command::Update(node) => {
                (Some(held(node.id)?), Command::Update(Node { id: held(node.id)? as u32, ..node }))
            }
            Command::Build | Command::Sort => (None, command),
        };
        let right = built_in::run(&before, command.node(), elements.instance.convention, |heap| {
            carry_out(heap, numbered).unwrap_or(Ok(()))
        });
        Ok(Self { command, before, slot, right })
    }

    fn old(&self) -> Option<Node> {
        self.slot.map(|slot| self.before[slot])
    }

    fn arguments(&self, elements: &Elements) -> Vec<Value> {
        let (scale, convention) = (&elements.instance.scale, elements.instance.convention);
        let list = std::iter::repeat_n(Value::Null, convention.base)
            .chain(self.before.iter().map(|node| scale.value(node.key)));
        let second = match self.command {
            Command::Push(node) => Some(scale.value(node.key)),
            Command::Erase(_) => self.slot.map(|slot| convention.index(slot).into()),
            _ => None,
        };
        [list.collect()].into_iter().chain(second).collect()
    }

    async fn call(self, function: &'static str, elements: &mut Elements, transcript: &mut Transcript) -> OrHalt {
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

    /// The keys that are left, and the element that was taken out.
    fn read(&self, Returned { result, changed }: &Returned, elements: &Elements) -> Shaped<(Vec<f64>, Option<Node>)> {
        let (front, rest) = changed.items().split_at(elements.instance.convention.base.min(changed.items().len()));
        if front.len() < elements.instance.convention.base || front.iter().any(|first| !first.is_null()) {
            return Err(format!(
                "the list must keep None in front, since the root is at index 1, and is {}",
                monospace(spelt(changed))
            ));
        }
        let keys = list_of("the list", "keys", &rest.to_vec().into(), |item| elements.key(item))?;
        let is_untouched = keys.iter().eq(self.before.iter().map(|node| &node.key));
        if is_untouched && result.is_list() && result != changed {
            return Err("it returns a new list; it must change the list that it is given".into());
        }
        if self.command != Command::Pop || result.is_null() {
            return Ok((keys, self.old()));
        }
        let extracted = self.before.iter().find(|node| Some(node.key) == elements.key(result));
        let extracted = extracted.ok_or_else(|| unexpected("its result", "the key that it took out", result))?;
        Ok((keys, Some(*extracted)))
    }

    /// Of the element that filled the hole, from where it has ended.
    fn direction(&self, after: &[Node]) -> Direction {
        let ended = after.iter().position(|node| Some(node) == self.before.last());
        match self.slot.filter(|slot| slot + 1 < self.before.len()) {
            Some(hole) if ended.is_some_and(|slot| slot < hole) => Direction::Up,
            Some(_) => Direction::Down,
            None => Direction::None,
        }
    }
}
