//! Looks quickly at what a script has led to. It only finds suspects: the lab's own checks have the last word.

use crate::instance::{Command, Instance, Node};
use crate::order::{Order, first_out_of_order, true_parent};
use crate::python::findings::Plan;
use crate::python::job::Job;
use crate::python::requests::{Call, Outcome, as_seen_by, calls_for};
use faultline_base::Value;

/// An input as one script, in which the user's code does all the work.
pub struct Script {
    pub instance: Instance,
    pub calls: Vec<Call>,
}

/// What is wrong after an operation.
pub enum Mistake {
    /// The heap should hold these keys, and holds others.
    Keys(Vec<f64>),
    Disorder {
        parent: f64,
        child: f64,
    },
    /// The function should have returned this key.
    Result(f64),
    /// A peek should give this key.
    Peek(f64),
    /// A sort should have left these keys.
    Unsorted(Vec<f64>),
}

impl Script {
    /// Returns None if the lab would have to carry out one of the commands.
    pub fn new(plan: Plan, instance: Instance) -> Option<Self> {
        let mut instance = as_seen_by(plan, instance);
        let keys: Vec<f64> = instance.array.iter().map(|node| node.key).collect();
        if instance.starts_with_a_build()
            && !plan.does(Job::Build)
            && first_out_of_order(&keys, instance.order()).is_none()
        {
            instance = instance.with_script(instance.array.clone(), instance.commands[1..].to_vec());
        }
        let calls = calls_for(plan, &instance).into_iter().collect::<Option<_>>()?;
        Some(Self { instance, calls })
    }

    pub fn start(&self) -> &[Node] {
        &self.instance.array
    }

    /// Counts the values that the script is made of.
    pub fn values(&self) -> usize {
        self.start().len() + self.calls.len()
    }

    /// Finds the first operation whose outcome is wrong. Gives its position, and what is wrong.
    pub fn first_mistake<'a>(&self, outcomes: impl Iterator<Item = Outcome<'a>>) -> Option<(usize, Mistake)> {
        let order = self.instance.order();
        let mut held = top_first(self.start().iter().map(|node| node.key).collect(), order);
        let steps = self.instance.commands.iter().zip(&self.calls).zip(outcomes);
        for (position, ((&command, call), outcome)) in steps.enumerate() {
            let taken = apply(command, call, &mut held, order);
            let mistake = match (taken, outcome.result()) {
                _ if command == Command::Sort => self.check_sort(&held, outcome.keys()),
                (Some(key), Some(result)) if result.number() != Some(key) => Some(Mistake::Result(key)),
                _ => check_heap(&held, outcome.keys(), order).or_else(|| {
                    let top = *held.first()?;
                    outcome.peeked().filter(|peeked| peeked.number() != Some(top)).map(|_| Mistake::Peek(top))
                }),
            };
            if let Some(mistake) = mistake {
                return Some((position, mistake));
            }
        }
        None
    }

    /// Tells whether an object has started with the right keys, in a right order.
    pub fn has_started_well(&self, first_keys: &Value) -> bool {
        let order = self.instance.order();
        let held = || top_first(self.start().iter().map(|node| node.key).collect(), order);
        first_keys.is_null() || check_heap(&held(), first_keys, order).is_none()
    }

    fn check_sort(&self, held: &[f64], keys: &Value) -> Option<Mistake> {
        let mut expected = held.to_vec();
        if !self.instance.sorts_top_first {
            expected.reverse();
        }
        (numbers_in(keys).as_ref() != Some(&expected)).then_some(Mistake::Unsorted(expected))
    }
}

pub fn numbers_in(keys: &Value) -> Option<Vec<f64>> {
    keys.items().iter().map(Value::number).collect()
}

fn top_first(mut keys: Vec<f64>, order: Order) -> Vec<f64> {
    keys.sort_unstable_by(|one, other| order.rank(*one).total_cmp(&order.rank(*other)));
    keys
}

/// Carries out a command on keys that are sorted with the top one first. Gives the key that it should return.
fn apply(command: Command, call: &Call, held: &mut Vec<f64>, order: Order) -> Option<f64> {
    let add =
        |held: &mut Vec<f64>, key: f64| held.insert(held.partition_point(|other| order.puts_above(*other, key)), key);
    if let Command::PushPop(node) = command {
        add(held, node.key);
    }
    let taken = (command.extracts() && !held.is_empty()).then(|| held.remove(0));
    if let Some(place) = call.index.and_then(|_| held.iter().position(|key| Some(*key) == call.key)) {
        held.remove(place);
    }
    if let Command::Insert(node) | Command::ChangeKey(node) | Command::Replace(node) = command {
        add(held, node.key);
    }
    taken
}

fn check_heap(held: &[f64], keys: &Value, order: Order) -> Option<Mistake> {
    let Some(keys) = numbers_in(keys).filter(|keys| top_first(keys.clone(), order) == held) else {
        return Some(Mistake::Keys(held.to_vec()));
    };
    first_out_of_order(&keys, order)
        .map(|index| Mistake::Disorder { parent: keys[true_parent(index)], child: keys[index] })
}
