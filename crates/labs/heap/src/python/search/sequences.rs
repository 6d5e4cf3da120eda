//! Sequences of operations, as samples of the search. An object has more state than its list, such as a size or a map of
//! positions, and a slip in that may show only some operations later.

use crate::convention::Convention;
use crate::input::{Element, Input, Operation};
use crate::instance::{Command, Instance, Node};
use crate::moves::Heap;
use crate::plain::HeapAlgorithm;
use crate::python::built_in::correct_code;
use crate::python::requests::named_id;
use crate::random::heapified;
use crate::run::{HeapRecording, carry_out};
use crate::search::restated;
use faultline_base::{Draft, Name, Result, Rng};
use faultline_core::run::{Keep, Recorder};
use faultline_core::search::SearchSpace;
use faultline_core::search::space::{Family, Scope, Size, Visitor, cuts, smaller_numbers, take_digit, without};
use std::collections::HashMap;

const LONGEST_SHORT_SEQUENCE: u32 = 6;

/// Operations on a min-heap. The ids of its elements may have gaps until it has been through `possible`.
#[derive(Clone)]
pub struct Sequence {
    pub start: Vec<Node>,
    pub commands: Vec<Command>,
}

impl Sequence {
    /// Drops the commands that cannot be carried out, and those that `allows` refuses. That is also given the element
    /// that a command names. The elements are numbered afresh.
    pub fn possible(&self, allows: &dyn Fn(Command, Option<Node>) -> bool) -> Self {
        let is_built =
            self.commands.first() == Some(&Command::Build) && !self.start.is_empty() && allows(Command::Build, None);
        let start = if is_built { self.start.clone() } else { heapified(&self.start, |node| node.key) };
        let mut ids: HashMap<u32, u32> = (0..).zip(&start).map(|(new, node)| (node.id, new)).collect();
        let start = Node::numbered(start.iter().map(|node| node.key));
        let code = correct_code(Convention::default());
        let mut heap = Heap::new(&start, Convention::default(), &code, Recorder::new(Keep::OnlyTheEnd));
        let mut next_id = start.len() as u32;
        let mut commands = Vec::new();
        for mut command in self.commands.iter().copied() {
            let mut old = None;
            match &mut command {
                Command::Delete(id) | Command::ChangeKey(Node { id, .. }) => {
                    old = ids.get(id).and_then(|id| heap.array.latest(heap.index_of(*id)?));
                    let Some(named) = old else { continue };
                    *id = named.id;
                }
                Command::Build | Command::Sort if heap.len() == 0 => continue,
                _ => {}
            }
            if !allows(command, old) || command.extracts() && heap.len() == 0 {
                continue;
            }
            if let Some(node) = command.node_mut().filter(|_| old.is_none()) {
                ids.insert(node.id, next_id);
                node.id = next_id;
                next_id += 1;
            }
            _ = carry_out(&mut heap, command);
            commands.push(command);
        }
        Self { start, commands }
    }

    /// Unless the sequence starts with a build, gives it with an insert for each element that it starts with.
    pub fn with_inserts_for_a_heap(self) -> Self {
        if self.commands.first() == Some(&Command::Build) {
            return self;
        }
        self.with_inserts()
    }

    pub fn with_inserts(self) -> Self {
        Self { start: Vec::new(), commands: self.start.into_iter().map(Command::Insert).chain(self.commands).collect() }
    }

    pub fn keys_mut(&mut self) -> impl Iterator<Item = &mut f64> {
        self.start.iter_mut().chain(self.commands.iter_mut().filter_map(Command::node_mut)).map(|node| &mut node.key)
    }

    fn keys(&self) -> Vec<f64> {
        self.clone().keys_mut().map(|key| *key).collect()
    }

    fn with_keys(&self, key: impl Fn(usize, f64) -> f64) -> Self {
        let mut changed = self.clone();
        for (place, old) in changed.keys_mut().enumerate() {
            *old = key(place, *old);
        }
        changed
    }
}

/// Visits every short sequence that inserts 1, inserts 2 and extracts.
fn short_sequences(visit: Visitor<Sequence>) {
    for length in 1..=LONGEST_SHORT_SEQUENCE {
        for mut digits in 0..3_usize.pow(length) {
            let mut size = 0_i32;
            let command = |id| {
                let digit = take_digit(&mut digits, 3);
                size += if digit == 0 { -1 } else { 1 };
                (size >= 0).then_some(if digit == 0 {
                    Command::Extract
                } else {
                    Command::Insert(Node { id, key: digit as f64 })
                })
            };
            let commands: Option<Vec<Command>> = (0..length).map(command).collect();
            if commands.is_some_and(|commands| !visit(&Sequence { start: Vec::new(), commands })) {
                return;
            }
        }
    }
}

fn random_sequence(rng: &mut Rng, _constants: &[f64]) -> Sequence {
    let span = rng.pick(&[4, 12, 100]);
    let lowest = rng.pick(&[1.0, 0.0, -f64::from(span / 2)]);
    let key = |rng: &mut Rng| lowest + f64::from(rng.between(0, span));
    let start_size = if rng.one_in(3) { 1 + rng.below(12) } else { 0 };
    let start = Node::numbered((0..start_size).map(|_| key(rng)));
    let mut commands = vec![Command::Build];
    // Some sequences keep emptying the heap, and others let it grow.
    let inserts_in_twelve = rng.pick(&[4, 6, 8]);
    let length = rng.pick(&[10, 25, 50]);
    for id in start_size as u32..start_size as u32 + length {
        let new = Node { id, key: key(rng) };
        let earlier = id.saturating_sub(rng.between(1, 12));
        commands.push(match rng.below(7) {
            _ if rng.below(12) < inserts_in_twelve => Command::Insert(new),
            0 => Command::Delete(earlier),
            1 | 2 => Command::ChangeKey(Node { id: earlier, ..new }),
            3 if rng.one_in(2) => Command::Replace(new),
            3 => Command::PushPop(new),
            _ => Command::Extract,
        });
    }
    commands.extend(if rng.one_in(4) { vec![Command::Sort] } else { vec![Command::Extract; 6] });
    Sequence { start, commands }
}

/// Inserts keys that each sift up to the root, and extracts them all.
fn filled_and_drained(size: usize) -> Sequence {
    let inserts = Node::numbered((1..=size).rev().map(|key| key as f64)).into_iter().map(Command::Insert);
    Sequence { start: Vec::new(), commands: inserts.chain(vec![Command::Extract; size]).collect() }
}

pub struct Sequences;

impl SearchSpace for Sequences {
    type Algorithm = HeapAlgorithm;
    type Sample = Sequence;
    type Input = Input;
    type Answer = Vec<Node>;

    const SCOPES: &'static [Scope<Sequence>] = &[Scope {
        only_for: &[],
        small: short_sequences,
        small_in_words: "sequences of up to 6 inserts and extracts",
        random: random_sequence,
        random_in_words: "sequences of up to 57 operations of all kinds",
        families: &[Family { sizes: 8..=64, make: filled_and_drained }],
    }];

    fn sample(instance: Instance) -> Result<Sequence> {
        let Instance { array, commands, .. } = restated(instance, Convention::default());
        Ok(Sequence { start: array, commands })
    }

    fn instance(sample: &Sequence) -> Instance {
        let ids = (0..(sample.start.len() + sample.commands.len()) as i64).map(Name::Number).collect();
        Instance::of(ids, sample.start.clone(), sample.commands.clone(), true)
    }

    fn translated(instance: Instance, convention: &Draft) -> Instance {
        restated(instance, Convention::or_default(convention))
    }

    fn input(sample: &Sequence) -> Input {
        let element = |node: Node| Element::new(Name::letters(node.id as usize), node.key);
        let operation = |command: &Command| match *command {
            Command::Insert(node) => Operation::Push(element(node)),
            Command::Extract => Operation::Pop,
            Command::Delete(id) => Operation::Erase(Name::letters(id as usize).into()),
            Command::ChangeKey(node) => Operation::Update(element(node)),
            Command::Build => Operation::Build,
            Command::Sort => Operation::Sort,
            Command::Replace(node) => Operation::Replace(element(node)),
            Command::PushPop(node) => Operation::PushPop(element(node)),
        };
        Input::script(sample.start.iter().copied().map(element), sample.commands.iter().map(operation))
    }

    fn answer(run: &HeapRecording) -> Vec<Node> {
        run.history.final_array()
    }

    fn smaller(sample: &Sequence, visit: &mut dyn FnMut(Sequence) -> bool) {
        let Sequence { start, commands } = sample;
        let keys = sample.keys();
        let fewer_commands =
            cuts(commands.len()).map(|cut| Sequence { start: start.clone(), commands: without(commands, &cut) });
        let fewer_keys =
            cuts(start.len()).map(|cut| Sequence { start: without(start, &cut), commands: commands.clone() });
        // An insert can often go only together with the operation that takes its element out again.
        let pairs =
            (0..commands.len()).flat_map(|first| (first + 1..commands.len()).map(move |second| (first, second)));
        let fewer_pairs = pairs
            .filter(|&(first, second)| {
                commands[first].kind().adds() && commands[second].removes() && named_id(commands[second]).is_none()
            })
            .map(|(first, second)| {
                let commands = without(&without(commands, &(second..second + 1)), &(first..first + 1));
                Sequence { start: start.clone(), commands }
            });
        let mut distinct = keys.clone();
        distinct.sort_unstable_by(f64::total_cmp);
        distinct.dedup();
        let ranked = sample.with_keys(|_, key| distinct.partition_point(|other| *other < key) as f64 + 1.0);
        let lowered = keys.iter().enumerate().flat_map(|(place, &old)| {
            let smaller = smaller_numbers(old.abs().ceil() as u64).map(move |key| (key as f64).copysign(old) + 0.0);
            smaller.chain([1.0]).map(move |new| sample.with_keys(|other, key| if other == place { new } else { key }))
        });
        for candidate in fewer_commands.chain(fewer_keys).chain([ranked]).chain(fewer_pairs).chain(lowered) {
            if !visit(candidate.possible(&|_, _| true)) {
                return;
            }
        }
    }

    fn size(sample: &Sequence) -> Size {
        let keys = sample.keys();
        let oddities = keys.iter().filter(|key| **key < 1.0 || key.fract() != 0.0).count();
        Size {
            items: sample.start.len() + sample.commands.len(),
            oddities,
            numbers: keys.into_iter().map(f64::abs).sum(),
        }
    }
}
