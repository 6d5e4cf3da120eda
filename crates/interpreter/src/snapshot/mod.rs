//! The memory at one step, as plain data of a bounded size. It says what each thing means, so that a picture need not
//! know how the library or the machine store it.

pub(crate) mod changes;
pub(crate) mod gather;
mod library_types;
mod usage;
pub(crate) mod values;

use crate::ending::Cause;

#[derive(Clone, Debug, Default)]
pub struct MemorySnapshot {
    /// The calls of the program's own functions, outermost first. After them come any that have returned and are pointed into.
    pub frames: Vec<FrameView>,
    /// The number of calls after the first that are left out.
    pub hidden_frames: usize,
    /// Each block comes after the first thing that points at it.
    pub blocks: Vec<BlockView>,
    /// Whether more blocks can be reached than are listed.
    pub has_hidden_blocks: bool,
}

#[derive(Clone, Debug)]
pub struct FrameView {
    /// Tells this call apart from every other.
    pub key: u32,
    pub name: String,
    pub has_returned: bool,
    pub variables: Vec<VariableView>,
    pub hidden_variables: usize,
}

#[derive(Clone, Debug)]
pub struct VariableView {
    pub name: VariableName,
    pub type_name: String,
    /// The line on which it went out of scope, if it has.
    pub ended_on: Option<u32>,
    /// Whether it holds a borrow that nothing will use again. For the borrow checker, that borrow has ended.
    pub is_out_of_use: bool,
    pub value: ValueView,
}

#[derive(Clone, Debug, PartialEq)]
pub enum VariableName {
    Written(String),
    /// The iterator of a `for` loop.
    Iterator,
    Temporary,
}

#[derive(Clone, Debug)]
pub struct BlockView {
    pub made: Option<Cause>,
    /// This is set if the block has been freed.
    pub freed: Option<Cause>,
    /// Whether the block is alive, and nothing can reach it any more.
    pub is_leaked: bool,
    pub value: ValueView,
}

/// Some cells of one block.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Address {
    /// Tells the block apart from every other.
    pub block: u32,
    pub offset: u32,
    pub size: u32,
}

impl Address {
    pub fn contains(self, inner: Self) -> bool {
        let end = |address: Self| address.offset.saturating_add(address.size);
        self.block == inner.block && self.offset <= inner.offset && end(inner) <= end(self) && inner.offset < end(self)
    }
}

#[derive(Clone, Debug)]
pub struct ValueView {
    pub address: Address,
    pub state: ValueState,
    /// Whether the step has made or changed it. This is only set on a value without parts.
    pub is_new: bool,
    pub shape: ValueShape,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ValueState {
    Held,
    Moved,
    /// It has been dropped, or taken out of its slot.
    Gone,
    /// Nothing has been stored here yet.
    Unset,
}

#[derive(Clone, Debug)]
pub enum ValueShape {
    Text(String),
    Pointer(PointerView),
    /// A struct, a variant, a tuple or a closure. A field that has only a number has an empty name.
    Record {
        title: String,
        fields: Vec<(String, ValueView)>,
    },
    /// A value inside something that keeps count of it, as an `Rc` or a `RefCell` does. The first part has the counts.
    Counted(Box<ValueView>, Box<ValueView>),
    /// A key and its value.
    Entry(Box<ValueView>, Box<ValueView>),
    /// An array or a buffer. If `is_text`, each item is a character.
    Items {
        items: Vec<Item>,
        is_text: bool,
    },
}

#[derive(Clone, Debug)]
pub enum Item {
    /// The item at this index.
    Shown(u32, ValueView),
    /// So many items that are left out.
    Folded(u32, Address),
}

#[derive(Clone, Debug)]
pub struct PointerView {
    pub kind: PointerRole,
    /// What the pointer is, such as `&mut` or `Vec`.
    pub title: String,
    /// The numbers that are kept beside it, such as `len 3`.
    pub notes: Vec<String>,
    /// This is None if it points at nothing, as an empty vector does.
    pub target: Option<Address>,
    /// Whether it points at a slice, whose length is that of the target.
    pub is_slice: bool,
    /// Whether its target has been freed or has gone out of scope.
    pub is_dangling: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PointerRole {
    Owner,
    Shared,
    Mutable,
    /// A `Weak`, which neither owns nor borrows.
    Weak,
    /// An owner that the step has dropped, together with its block.
    FormerOwner,
}

impl ValueView {
    pub fn parts(&self) -> Vec<&Self> {
        match &self.shape {
            ValueShape::Text(_) | ValueShape::Pointer(_) => Vec::new(),
            ValueShape::Record { fields, .. } => fields.iter().map(|(_, field)| field).collect(),
            ValueShape::Counted(one, other) | ValueShape::Entry(one, other) => vec![one, other],
            ValueShape::Items { items, .. } => items
                .iter()
                .filter_map(|item| if let Item::Shown(_, value) = item { Some(value) } else { None })
                .collect(),
        }
    }

    /// Lists the value and all values within it, each before its own parts.
    pub fn all(&self) -> Vec<&Self> {
        let mut all = vec![self];
        all.extend(self.parts().into_iter().flat_map(Self::all));
        all
    }

    /// Returns the pointer, if this is one that still leads somewhere.
    pub fn arrow(&self) -> Option<(&PointerView, Address)> {
        let ValueShape::Pointer(pointer) = &self.shape else { return None };
        pointer
            .target
            .filter(|_| self.state == ValueState::Held || pointer.kind == PointerRole::FormerOwner)
            .map(|target| (pointer, target))
    }

    /// Writes the value on one line, much as `{:?}` does. A pointer is written by its title.
    pub fn text(&self) -> String {
        let joined = |parts: Vec<String>| parts.join(", ");
        match &self.shape {
            _ if self.state == ValueState::Unset => "?".into(),
            ValueShape::Text(text) => text.clone(),
            ValueShape::Pointer(pointer) => pointer.title.clone(),
            ValueShape::Record { title, fields } => match fields.first() {
                None => title.clone(),
                Some((name, _)) if name.is_empty() => {
                    format!("{title}({})", joined(fields.iter().map(|(_, field)| field.text()).collect()))
                }
                Some(_) => format!(
                    "{title} {{ {} }}",
                    joined(fields.iter().map(|(name, field)| format!("{name}: {}", field.text())).collect())
                ),
            },
            ValueShape::Counted(_, value) => value.text(),
            ValueShape::Entry(key, value) => format!("{}: {}", key.text(), value.text()),
            ValueShape::Items { items, is_text } => {
                let item = |item: &Item| if let Item::Shown(_, value) = item { value.text() } else { "…".into() };
                let items: Vec<String> = items.iter().map(item).collect();
                if *is_text { format!("\"{}\"", items.concat()) } else { format!("[{}]", joined(items)) }
            }
        }
    }
}

impl MemorySnapshot {
    /// Lists the value of each variable, and then that of each block.
    pub fn values(&self) -> impl Iterator<Item = &ValueView> {
        let variables = self.frames.iter().flat_map(|frame| &frame.variables).map(|variable| &variable.value);
        variables.chain(self.blocks.iter().map(|block| &block.value))
    }
}
