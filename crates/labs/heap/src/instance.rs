//! A valid input, with its ids numbered.

use super::action::Action;
use super::convention::Convention;
use super::form::{INDEX, OPS, slots_field};
use super::input::{Element, EraseInput, Input, Operation, ScriptInput};
use super::keys::Scale;
use super::naming::{Namesakes, is_telling};
use super::order::{Order, first_out_of_order, true_parent};
use faultline_base::name::Numbering;
use faultline_base::{Error, Name, Result, Value};
use faultline_core::draft::Field;
use faultline_core::draft::check::distinct_ids;
use faultline_core::text::array::is_no_finite_number;
use std::cell::OnceCell;
use std::cmp::Ordering;

/// An element in the form that the algorithm moves about.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Node {
    /// An index into the instance's ids. The nodes that the heap starts with are numbered as their slots.
    pub id: u32,
    /// On the instance's scale.
    pub key: f64,
}

/// An operation on numbered ids.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    Push(Node),
    Pop,
    Erase(u32),
    Update(Node),
    Build,
    Sort,
}

impl Command {
    pub fn verb(self) -> &'static str {
        match self {
            Self::Push(_) => "push",
            Self::Pop => "pop",
            Self::Erase(_) => "erase",
            Self::Update(_) => "update",
            Self::Build => "build",
            Self::Sort => "sort",
        }
    }

    /// The element with the key that this gives it.
    pub fn node(self) -> Option<Node> {
        if let Self::Push(node) | Self::Update(node) = self { Some(node) } else { None }
    }
}

#[derive(Clone)]
pub struct Instance {
    pub convention: Convention,
    pub scale: Scale,
    pub ids: Vec<Name>,
    pub slots: Vec<Node>,
    /// A single erase is one command.
    pub commands: Vec<Command>,
    pub is_script: bool,
    pub kinds: CommandKinds,
    /// Found when first needed.
    namesakes: OnceCell<Namesakes>,
}

/// Which commands there are, so that no step has to go through a long script.
#[derive(Clone, Copy)]
pub struct CommandKinds {
    pub builds: bool,
    /// The place of the last build among the commands.
    pub last_build: Option<usize>,
    pub sorts: bool,
    pub pops: bool,
    /// Whether some command pushes, pops, erases or updates.
    pub changes_elements: bool,
}

impl Instance {
    pub fn new(input: Input) -> Result<Self> {
        let (slots, ops, index, convention) = match input {
            Input::Erase(EraseInput { slots, .. }) if slots.is_empty() => {
                return Err(INDEX.blame(Error::invalid("the heap is empty, so there is no element to delete")));
            }
            Input::Erase(EraseInput { slots, index, order, base }) => {
                (slots, Vec::new(), Some(index), Convention { order, base })
            }
            Input::Script(ScriptInput { slots, ops, order, base }) => (slots, ops, None, Convention { order, base }),
        };
        let table = slots_field(convention.base);
        let scale = scale_of(table, &slots, &ops)?;
        let key = |element: &Element| scale.number(&element.key.0).unwrap_or_default();
        let nodes = (0..).zip(&slots).map(|(id, element)| Node { id, key: key(element) }).collect();
        let mut ids = distinct_ids(table, slots.into_iter().map(|element| element.id))?;
        let erase = index.map(|index| Command::Erase((index - convention.base) as u32));
        let commands = ops.into_iter().map(|operation| command(operation, &mut ids, key)).chain(erase).collect();
        let instance = Self { convention, scale, ..Self::of(ids.names, nodes, commands, index.is_none()) };
        instance.check_start(table)?;
        instance.check_sort_is_last()?;
        Ok(instance)
    }

    /// For parts that are known to be valid, in the default convention.
    pub fn of(ids: Vec<Name>, slots: Vec<Node>, commands: Vec<Command>, is_script: bool) -> Self {
        let kinds = CommandKinds {
            builds: commands.contains(&Command::Build),
            last_build: commands.iter().rposition(|command| *command == Command::Build),
            sorts: commands.contains(&Command::Sort),
            pops: commands.contains(&Command::Pop),
            changes_elements: commands.iter().any(|command| !matches!(command, Command::Build | Command::Sort)),
        };
        let (convention, scale, namesakes) = Default::default();
        Self { convention, scale, ids, slots, commands, is_script, kinds, namesakes }
    }

    /// The slot that is erased, unless this is a script.
    pub fn single_erase(&self) -> Option<usize> {
        match self.commands[..] {
            [Command::Erase(slot)] if !self.is_script => Some(slot as usize),
            _ => None,
        }
    }

    pub fn starts_with_a_build(&self) -> bool {
        self.commands.first() == Some(&Command::Build)
    }

    pub fn order(&self) -> Order {
        self.convention.order
    }

    /// Each element with each key that it is ever given, in that order.
    pub fn nodes(&self) -> impl Iterator<Item = Node> {
        self.slots.iter().copied().chain(self.commands.iter().filter_map(|command| command.node()))
    }

    pub fn name(&self, id: u32) -> &Name {
        &self.ids[id as usize]
    }

    pub fn key(&self, node: Node) -> String {
        self.scale.show(node.key)
    }

    /// Its id if that says something, as a timer's name does. Otherwise "1st" or "2nd", if its key is shared.
    pub fn tag(&self, node: Node) -> Option<String> {
        let keyed_ids = || self.nodes().map(|node| (node.key, node.id));
        let place = || self.namesakes.get_or_init(|| Namesakes::among(keyed_ids())).ordinal(node.key, node.id);
        let name = self.name(node.id);
        if is_telling(name, &self.key(node)) { Some(name.to_string()) } else { place() }
    }

    /// What follows a key in a sentence: " (beep)", " (2nd)" or nothing.
    pub fn tag_after_key(&self, node: Node) -> String {
        self.tag(node).map(|tag| format!(" ({tag})")).unwrap_or_default()
    }

    /// "4", or "30 (beep)".
    pub fn mention(&self, node: Node) -> String {
        self.key(node) + &self.tag_after_key(node)
    }

    /// The command in words, as in "delete a".
    pub fn spell(&self, command: Command) -> String {
        // A number alone would be taken for the key.
        let who = |id: u32| match (self.name(id), self.nodes().find(|node| node.id == id)) {
            (Name::Number(number), Some(node)) if self.key(node) != number.to_string() => {
                format!("{} (id {number})", self.key(node))
            }
            (name, _) => name.to_string(),
        };
        match command {
            Command::Push(node) => format!("insert {}", who(node.id)),
            Command::Pop => "extract the root".into(),
            Command::Erase(id) => format!("delete {}", who(id)),
            Command::Update(node) => format!("change the key of {}", who(node.id)),
            Command::Build | Command::Sort => command.verb().into(),
        }
    }

    fn check_start(&self, table: &Field) -> Result<()> {
        let keys: Vec<f64> = self.slots.iter().map(|node| node.key).collect();
        let Some(slot) = first_out_of_order(&keys, self.order()).filter(|_| !self.starts_with_a_build()) else {
            return Ok(());
        };
        let (order, parent) = (self.order(), true_parent(slot));
        let verdict = match first_out_of_order(&keys, order.other()) {
            Some(_) => "not a heap".into(),
            None => format!("not a {}, but a {}", order.heap_name(), order.other().heap_name()),
        };
        let cause = format!(
            "{} is {} than its parent {} at index {}, so this is {verdict}",
            self.scale.show(keys[slot]),
            order.comparative(),
            self.scale.show(keys[parent]),
            self.convention.index(parent)
        );
        Err(table.blame_cell(slot, 1, Error::invalid(cause)).with_remedy(Action::Build.button(order)))
    }

    fn check_sort_is_last(&self) -> Result<()> {
        match self.commands.iter().position(|command| *command == Command::Sort) {
            Some(row) if row + 1 < self.commands.len() => Err(OPS.blame_row(
                row,
                Error::invalid("sort must be the last operation, since it leaves a sorted array and no heap"),
            )),
            _ => Ok(()),
        }
    }
}

/// Refuses numbers among words, and words among numbers.
fn scale_of(table: &Field, slots: &[Element], ops: &[Operation]) -> Result<Scale> {
    let in_slots = slots.iter().enumerate().map(|(row, element)| (table, row, 1, &element.key.0));
    let in_ops = ops.iter().enumerate().filter_map(|(row, operation)| match operation {
        Operation::Push(element) | Operation::Update(element) => Some((&OPS, row, 2, &element.key.0)),
        _ => None,
    });
    let cells = in_slots.chain(in_ops);
    // The keys of the rarer kind are blamed. A word such as `NaN` stands for a number that is missing.
    let is_number = |key: &Value| key.number().is_some();
    let true_words =
        cells.clone().filter(|(.., key)| key.text().is_some_and(|word| !is_no_finite_number(word))).count();
    let wants_numbers = match cells.clone().filter(|(.., key)| is_number(key)).count().cmp(&true_words) {
        Ordering::Equal => true_words > 0 && cells.clone().next().is_some_and(|(.., key)| is_number(key)),
        ordering => ordering == Ordering::Greater,
    };
    let usual = cells.clone().find(|(.., key)| is_number(key) == wants_numbers);
    match cells.clone().find(|(.., key)| is_number(key) != wants_numbers).zip(usual) {
        Some(((field, row, column, key), (.., usual))) => {
            let (its_kind, usual_kind) = if wants_numbers { ("word", "number") } else { ("number", "word") };
            let cause = format!(
                "{} is a {its_kind}, but the key {} is a {usual_kind}; the keys must be all numbers or all words",
                key.describe(),
                usual.describe()
            );
            Err(field.blame_cell(row, column, Error::invalid(cause)))
        }
        None => Ok(Scale::of(cells.map(|(.., key)| key))),
    }
}

fn command(operation: Operation, ids: &mut Numbering, key: impl Fn(&Element) -> f64) -> Command {
    let mut node = |element: Element| Node { key: key(&element), id: ids.add(element.id).0 };
    match operation {
        Operation::Push(element) => Command::Push(node(element)),
        Operation::Update(element) => Command::Update(node(element)),
        Operation::Pop => Command::Pop,
        Operation::Erase(id) => Command::Erase(ids.add(id).0),
        Operation::Build => Command::Build,
        Operation::Sort => Command::Sort,
    }
}
