//! A valid input in the form that the algorithm works on, with numbers in place of its ids and keys.

use super::convention::Convention;
use super::input::{Element, EraseInput, Input, Operation, ScriptInput};
use super::keys::KeyScale;
use super::naming::{EqualKeys, is_real_name};
use super::operation_kind::OperationKind;
use super::order::{Order, first_out_of_order, true_parent};
use super::schema::{INDEX, OPS, elements_field};
use faultline_base::name::Numbering;
use faultline_base::{Error, Name, Result, Value};
use faultline_core::draft::Field;
use faultline_core::draft::check::distinct_ids;
use faultline_core::text::array::is_no_finite_number;
use std::cell::OnceCell;
use std::cmp::Ordering;

/// An element as the algorithm moves it, with a number for its id and for its key.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Node {
    /// The position of its name in `Instance::ids`. For an element that the heap starts with, this is also its first
    /// index in the array.
    pub id: u32,
    /// Its key, as the instance's `KeyScale` numbers it.
    pub key: f64,
}

impl Node {
    /// Makes an element of each key, with the ids 0, 1, 2 and so on.
    pub fn numbered(keys: impl IntoIterator<Item = f64>) -> Vec<Self> {
        keys.into_iter().enumerate().map(|(id, key)| Self { id: id as u32, key }).collect()
    }
}

/// An `Operation` with numbers in place of its id and its key.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    Insert(Node),
    Extract,
    Delete(u32),
    ChangeKey(Node),
    Build,
    Sort,
    Replace(Node),
    PushPop(Node),
}

impl Command {
    pub fn kind(self) -> OperationKind {
        match self {
            Self::Insert(_) => OperationKind::Insert,
            Self::Extract => OperationKind::Extract,
            Self::Delete(_) => OperationKind::Delete,
            Self::ChangeKey(_) => OperationKind::ChangeKey,
            Self::Build => OperationKind::Build,
            Self::Sort => OperationKind::Sort,
            Self::Replace(_) => OperationKind::Replace,
            Self::PushPop(_) => OperationKind::PushPop,
        }
    }

    /// Returns the element that the command brings, or the one whose key it changes, with its new key.
    pub fn node(mut self) -> Option<Node> {
        self.node_mut().copied()
    }

    pub fn node_mut(&mut self) -> Option<&mut Node> {
        match self {
            Self::Insert(node) | Self::ChangeKey(node) | Self::Replace(node) | Self::PushPop(node) => Some(node),
            Self::Extract | Self::Delete(_) | Self::Build | Self::Sort => None,
        }
    }

    /// Tells whether the command takes out the element with the top key.
    pub fn extracts(self) -> bool {
        matches!(self, Self::Extract | Self::Replace(_) | Self::PushPop(_))
    }

    /// Tells whether the command takes out any element.
    pub fn removes(self) -> bool {
        self.extracts() || matches!(self, Self::Delete(_))
    }
}

#[derive(Clone)]
pub struct Instance {
    pub convention: Convention,
    pub scale: KeyScale,
    pub ids: Vec<Name>,
    pub array: Vec<Node>,
    /// The operations to run. An input with a single delete has one.
    pub commands: Vec<Command>,
    pub is_script: bool,
    pub kinds: CommandKinds,
    /// Whether a sort is to leave the top key first. Only the user's Python may do that.
    pub sorts_top_first: bool,
    /// The elements that share a key. They are found when an element is first named.
    equal_keys: OnceCell<EqualKeys>,
}

/// Which kinds of command an instance has. This is worked out once, so that no step has to go through a long script.
#[derive(Clone, Copy)]
pub struct CommandKinds {
    pub builds: bool,
    /// The position of the last build among the commands.
    pub last_build: Option<usize>,
    pub sorts: bool,
    pub extracts: bool,
    /// A bit for each kind of operation that occurs.
    present: u8,
}

impl CommandKinds {
    pub fn has(self, kind: OperationKind) -> bool {
        self.present & 1 << kind as u8 != 0
    }
}

impl Instance {
    pub fn new(input: Input) -> Result<Self> {
        let (array, ops, index, convention) = match input {
            Input::Erase(EraseInput { slots: array, .. }) if array.is_empty() => {
                return Err(INDEX.blame(Error::invalid("the heap is empty, so there is no element to delete")));
            }
            Input::Erase(EraseInput { slots: array, index, order, base }) => {
                (array, Vec::new(), Some(index), Convention { order, base })
            }
            Input::Script(ScriptInput { slots: array, ops, order, base }) => {
                (array, ops, None, Convention { order, base })
            }
        };
        let table = elements_field(convention.base);
        let scale = scale_of(table, &array, &ops)?;
        let key = |element: &Element| scale.number(&element.key.0).unwrap_or_default();
        let nodes = Node::numbered(array.iter().map(key));
        let mut ids = distinct_ids(table, array.into_iter().map(|element| element.id))?;
        let delete = index.map(|index| Command::Delete((index - convention.base) as u32));
        let commands = ops.into_iter().map(|operation| command(operation, &mut ids, key)).chain(delete).collect();
        let instance = Self { convention, scale, ..Self::of(ids.names, nodes, commands, index.is_none()) };
        instance.check_start(table)?;
        instance.check_sort_is_last()?;
        Ok(instance)
    }

    /// Makes an instance in the default convention from parts that are known to be valid.
    pub fn of(ids: Vec<Name>, array: Vec<Node>, commands: Vec<Command>, is_script: bool) -> Self {
        let kinds = CommandKinds {
            builds: commands.contains(&Command::Build),
            last_build: commands.iter().rposition(|command| *command == Command::Build),
            sorts: commands.contains(&Command::Sort),
            extracts: commands.iter().any(|command| command.extracts()),
            present: commands.iter().fold(0, |bits, command| bits | 1 << command.kind() as u8),
        };
        Self {
            convention: Convention::default(),
            scale: KeyScale::default(),
            ids,
            array,
            commands,
            is_script,
            kinds,
            sorts_top_first: false,
            equal_keys: OnceCell::new(),
        }
    }

    /// Gives the instance with the same keys and names, but with another start and other commands.
    pub fn with_script(&self, array: Vec<Node>, commands: Vec<Command>) -> Self {
        let Self { convention, sorts_top_first, .. } = *self;
        Self {
            convention,
            sorts_top_first,
            scale: self.scale.clone(),
            ..Self::of(self.ids.clone(), array, commands, true)
        }
    }

    /// Returns the index to delete, or None if the input is a script.
    pub fn single_delete(&self) -> Option<usize> {
        match self.commands[..] {
            [Command::Delete(index)] if !self.is_script => Some(index as usize),
            _ => None,
        }
    }

    pub fn starts_with_a_build(&self) -> bool {
        self.commands.first() == Some(&Command::Build)
    }

    pub fn order(&self) -> Order {
        self.convention.order
    }

    /// Iterates over the elements at the start, and then over each one that a command inserts or gives a new key.
    pub fn nodes(&self) -> impl Iterator<Item = Node> {
        self.array.iter().copied().chain(self.commands.iter().filter_map(|command| command.node()))
    }

    pub fn name(&self, id: u32) -> &Name {
        &self.ids[id as usize]
    }

    pub fn key(&self, node: Node) -> String {
        self.scale.show(node.key)
    }

    /// Returns what tells an element apart from others: its id if that is a real name, such as a timer's, or else "1st"
    /// or "2nd" if its key is shared.
    pub fn tag(&self, node: Node) -> Option<String> {
        let keyed_ids = || self.nodes().map(|node| (node.key, node.id));
        let place = || self.equal_keys.get_or_init(|| EqualKeys::among(keyed_ids())).ordinal(node.key, node.id);
        let name = self.name(node.id);
        if is_real_name(name, &self.key(node)) { Some(name.to_string()) } else { place() }
    }

    /// Returns the tag as it follows a key in a sentence: " (beep)", " (2nd)" or nothing.
    pub fn tag_after_key(&self, node: Node) -> String {
        self.tag(node).map(|tag| format!(" ({tag})")).unwrap_or_default()
    }

    /// Names an element in a sentence, as in "4" or "30 (beep)".
    pub fn mention(&self, node: Node) -> String {
        self.key(node) + &self.tag_after_key(node)
    }

    /// Puts the command into words, as in "delete a".
    pub fn spell(&self, command: Command) -> String {
        // An id that is a number would be mistaken for the key, so both are given.
        let who = |id: u32| match (self.name(id), self.nodes().find(|node| node.id == id)) {
            (Name::Number(number), Some(node)) if self.key(node) != number.to_string() => {
                format!("{} (id {number})", self.key(node))
            }
            (name, _) => name.to_string(),
        };
        match command {
            Command::Insert(node) => format!("insert {}", who(node.id)),
            Command::Extract => "extract the root".into(),
            Command::Delete(id) => format!("delete {}", who(id)),
            Command::ChangeKey(node) => format!("change the key of {}", who(node.id)),
            Command::Replace(node) => format!("replace the root with {}", who(node.id)),
            Command::PushPop(node) => format!("insert {} and extract in one step", who(node.id)),
            Command::Build | Command::Sort => command.kind().verb().into(),
        }
    }

    fn check_start(&self, table: &Field) -> Result<()> {
        let keys: Vec<f64> = self.array.iter().map(|node| node.key).collect();
        let Some(index) = first_out_of_order(&keys, self.order()).filter(|_| !self.starts_with_a_build()) else {
            return Ok(());
        };
        let order = self.order();
        let parent = true_parent(index);
        let verdict = match first_out_of_order(&keys, order.other()) {
            Some(_) => "not a heap".into(),
            None => format!("not a {}, but a {}", order.heap_name(), order.other().heap_name()),
        };
        let cause = format!(
            "{} is {} than its parent {} at index {}, so this is {verdict}",
            self.scale.show(keys[index]),
            order.comparative(),
            self.scale.show(keys[parent]),
            self.convention.shown_index(parent)
        );
        Err(table.blame_cell(index, 1, Error::invalid(cause)).with_remedy(OperationKind::Build.button(order)))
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

/// Makes the scale for an input's keys. It refuses an input that has both numbers and words as keys.
fn scale_of(table: &Field, array: &[Element], ops: &[Operation]) -> Result<KeyScale> {
    let in_array = array.iter().enumerate().map(|(row, element)| (table, row, 1, &element.key.0));
    let in_ops = ops.iter().enumerate().filter_map(|(row, operation)| match operation {
        Operation::Push(element)
        | Operation::Update(element)
        | Operation::Replace(element)
        | Operation::PushPop(element) => Some((&OPS, row, 2, &element.key.0)),
        _ => None,
    });
    let cells = in_array.chain(in_ops);
    // The error points at a key of the rarer kind. A word such as `NaN` stands for a missing number, so it is not
    // counted as a word.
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
        None => Ok(KeyScale::of(cells.map(|(.., key)| key))),
    }
}

fn command(operation: Operation, ids: &mut Numbering, key: impl Fn(&Element) -> f64) -> Command {
    let mut node = |element: Element| Node { key: key(&element), id: ids.add(element.id).0 };
    match operation {
        Operation::Push(element) => Command::Insert(node(element)),
        Operation::Update(element) => Command::ChangeKey(node(element)),
        Operation::Replace(element) => Command::Replace(node(element)),
        Operation::PushPop(element) => Command::PushPop(node(element)),
        Operation::Pop => Command::Extract,
        Operation::Erase(id) => Command::Delete(ids.add(id).0),
        Operation::Build => Command::Build,
        Operation::Sort => Command::Sort,
    }
}
