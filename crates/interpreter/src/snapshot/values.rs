//! Reads a value out of memory by its type, whether or not that memory is alive.

use super::{Address, Item, PointerRole, PointerView, ValueShape, ValueState, ValueView};
use crate::cell::{Cell, CellKind, CellState, Pointer};
use crate::ids::{BlockId, LayoutId};
use crate::link::Linker;
use crate::link::layout::{Field, Layout, PointerKind, Shape, Tail};
use crate::machine::memory::{BlockKind, Memory};
use faultline_rust::runnable::{TyHead, VariantShape};
use std::collections::BTreeSet;
use std::rc::Rc;

/// So many items of a buffer are all shown. Of a longer one, only its ends and the items that are pointed at are.
const MOST_ITEMS: u32 = 8;
const MOST_LETTERS: u32 = 24;
const MOST_FIELDS: usize = 10;
/// The most values that are read for one variable or block.
const MOST_PARTS: usize = 80;
/// The most references that are followed to show what they point at in their own place.
const MOST_INLINE_DEPTH: usize = 3;

pub struct ValueReader<'r> {
    pub linker: &'r mut Linker,
    pub memory: &'r Memory,
    /// The places that are known to be pointed at, which are therefore not folded away.
    pub targets: Vec<Address>,
    /// Tells whether a variable's block is in the picture. What is not there is shown in the reference itself.
    pub is_in_view: &'r dyn Fn(BlockId) -> bool,
    /// The block whose access has ended the run. A pointer to it is shown even in a variable that was moved out of.
    pub faulted: Option<BlockId>,
    /// The blocks that the step has freed. Their owners keep their arrows for this one step, which shows what was dropped.
    pub just_freed: &'r [BlockId],
    /// The blocks that the pointers which have been read lead to.
    pub reached: Vec<(BlockId, Address)>,
    parts_left: usize,
    inline_depth: usize,
    /// Whether the block that is being read is dead. All its bits are then shown as they last were.
    is_dead: bool,
}

impl<'r> ValueReader<'r> {
    pub fn new(linker: &'r mut Linker, memory: &'r Memory, is_in_view: &'r dyn Fn(BlockId) -> bool) -> Self {
        Self {
            linker,
            memory,
            targets: Vec::new(),
            is_in_view,
            faulted: None,
            just_freed: &[],
            reached: Vec::new(),
            parts_left: 0,
            inline_depth: 0,
            is_dead: false,
        }
    }

    /// Reads a whole variable, a whole block, or another value that stands by itself.
    pub fn whole(&mut self, at: Pointer, layout: LayoutId) -> ValueView {
        self.parts_left = MOST_PARTS;
        self.is_dead = !self.memory.blocks[at.block].is_alive;
        self.value(at, layout)
    }

    pub(super) fn address(&self, at: Pointer, size: u32) -> Address {
        Address { block: self.memory.blocks[at.block].serial, offset: at.offset, size }
    }

    pub(super) fn cell(&self, at: Pointer) -> Cell {
        self.memory.peek(at, 1).map_or(Cell::UNSET, |cells| cells[0])
    }

    pub(super) fn text(&self, at: Pointer, size: u32, text: String) -> ValueView {
        ValueView {
            address: self.address(at, size),
            state: ValueState::Held,
            is_new: false,
            shape: ValueShape::Text(text),
        }
    }

    pub(super) fn value(&mut self, at: Pointer, mut id: LayoutId) -> ValueView {
        if let Shape::Dyn = self.linker.layouts[id].shape {
            id = self.linker.layout_behind(at.extra).unwrap_or(id);
        }
        let layout = self.linker.layouts[id].clone();
        let size = self.linker.size_with(id, at.extra).unwrap_or(0);
        let cells = self.memory.peek(at, size).unwrap_or(&[Cell::UNSET]);
        let mut state = state_of(cells, matches!(layout.shape, Shape::Elements(_, None)));
        self.parts_left = self.parts_left.saturating_sub(1);
        let reached = self.reached.len();
        let shape = match &layout.shape {
            _ if state == ValueState::Unset => ValueShape::Text(String::new()),
            Shape::Number(ty) => ValueShape::Text(ty.show(ty.read(cells))),
            _ if self.parts_left == 0 => ValueShape::Text("…".into()),
            Shape::Pointer(kind) => self.pointer(at, id, *kind),
            Shape::FunctionPointer => ValueShape::Text(self.function(cells[0].as_function())),
            Shape::Dyn => ValueShape::Text("?".into()),
            Shape::Elements(element, length) => {
                let count = length.map_or(at.extra, |length| length.try_into().unwrap_or(u32::MAX));
                self.items(at, *element, count, layout.ty.head == TyHead::Str)
            }
            Shape::Fields { .. } => match self.library_value(at, &layout) {
                Some(None) => {
                    state = ValueState::Unset;
                    ValueShape::Text(String::new())
                }
                Some(Some(shape)) => shape,
                None => self.record(at, id, &layout),
            },
        };
        let mut value = ValueView { address: self.address(at, size), state, is_new: false, shape };
        if let ValueShape::Pointer(pointer) = &mut value.shape {
            let target = self.reached.get(reached).map(|(block, _)| *block);
            let was_just_dropped = pointer.kind == PointerRole::Owner
                && state != ValueState::Moved
                && target.is_some_and(|block| self.just_freed.contains(&block));
            if target.is_some() && target == self.faulted && !self.is_dead {
                value.state = ValueState::Held;
            } else if state == ValueState::Held && !self.is_dead {
                return value;
            } else if was_just_dropped {
                pointer.kind = PointerRole::FormerOwner;
            } else {
                self.reached.truncate(reached);
                pointer.target = None;
            }
        }
        value
    }

    fn function(&self, callee: Option<LayoutId>) -> String {
        match callee.map(|callee| self.linker.layouts[callee].ty.head) {
            Some(TyHead::FnItem(id)) => format!("fn {}", self.linker.declarations().functions[id].name),
            _ => "closure".into(),
        }
    }

    pub(super) fn pointer(&mut self, at: Pointer, layout: LayoutId, kind: PointerKind) -> ValueShape {
        let (Some(target), Ok(pointee)) = (self.cell(at).as_pointer(), self.linker.pointee(layout)) else {
            return ValueShape::Text("?".into());
        };
        let (kind, title) = match kind {
            PointerKind::Shared => (PointerRole::Shared, "&"),
            PointerKind::Mutable => (PointerRole::Mutable, "&mut"),
            PointerKind::Box | PointerKind::Raw => (PointerRole::Owner, "Box"),
        };
        let block = self.memory.blocks[target.block];
        let is_in_view = match block.kind {
            BlockKind::Heap => true,
            BlockKind::Variable => (self.is_in_view)(target.block),
            BlockKind::Frame | BlockKind::Constant => false,
        };
        if !is_in_view && kind != PointerRole::Owner {
            return ValueShape::Text(self.inline(target, pointee, title));
        }
        let is_slice = matches!(self.linker.layouts[pointee].shape, Shape::Elements(_, None));
        let size = self.linker.size_with(pointee, target.extra).unwrap_or(0);
        let notes = if is_slice { vec![format!("len {}", target.extra)] } else { Vec::new() };
        // An iterator that has given its last item points past the end, which is at nothing.
        let address = Some(self.address(target, size.max(1)))
            .filter(|_| is_in_view && target.offset < block.size.max(1) && (size > 0 || kind == PointerRole::Owner));
        self.reached.extend(address.map(|address| (target.block, address)));
        ValueShape::Pointer(PointerView {
            kind,
            title: title.into(),
            notes,
            target: address,
            is_slice,
            is_dangling: !block.is_alive,
        })
    }

    /// Writes a reference together with what it points at, which is a literal or is kept out of sight.
    fn inline(&mut self, target: Pointer, pointee: LayoutId, sign: &str) -> String {
        let layout = self.linker.layouts[pointee].clone();
        let sign = if layout.ty.head == TyHead::Str {
            ""
        } else if sign == "&" {
            sign
        } else {
            "&mut "
        };
        if self.inline_depth == MOST_INLINE_DEPTH {
            return format!("{sign}…");
        }
        self.inline_depth += 1;
        let (reached, parts_left) = (self.reached.len(), self.parts_left);
        let text = self.value(target, pointee).text();
        self.reached.truncate(reached);
        self.parts_left = parts_left;
        self.inline_depth -= 1;
        format!("{sign}{text}")
    }

    /// Returns the fields of the variant that is at this place.
    pub(super) fn variant_at<'l>(&self, at: Pointer, layout: &'l Layout) -> (usize, &'l [Field]) {
        let variant = if layout.variant_count() > 1 { self.cell(at).bits() as usize } else { 0 };
        (variant, layout.fields(variant))
    }

    fn record(&mut self, at: Pointer, id: LayoutId, layout: &Rc<Layout>) -> ValueShape {
        let (variant, fields) = self.variant_at(at, layout);
        let (title, names): (String, Vec<String>) =
            match (layout.ty.head, self.linker.declarations().adt_of(&layout.ty)) {
                (_, Some(adt)) => match adt.variants.get(variant) {
                    Some(variant) if variant.shape == VariantShape::Named => {
                        (variant.name.clone(), variant.fields.iter().map(|field| field.name.clone()).collect())
                    }
                    Some(variant) => (variant.name.clone(), Vec::new()),
                    None => ("?".into(), Vec::new()),
                },
                (TyHead::Tuple, _) => (if fields.is_empty() { "()" } else { "" }.into(), Vec::new()),
                (TyHead::Closure(_), _) => ("closure".into(), self.linker.capture_names(&layout.ty)),
                _ => (self.function(Some(id)), Vec::new()),
            };
        let mut shown = Vec::new();
        for (index, field) in fields.iter().enumerate().take(MOST_FIELDS) {
            shown
                .push((names.get(index).cloned().unwrap_or_default(), self.value(at.plus(field.offset), field.layout)));
        }
        if let Some(first) = fields.get(MOST_FIELDS) {
            let rest = self.text(
                at.plus(first.offset),
                layout.size.saturating_sub(first.offset),
                format!("{} more", fields.len() - MOST_FIELDS),
            );
            shown.push(("…".into(), rest));
        }
        ValueShape::Record { title, fields: shown }
    }

    fn items(&mut self, at: Pointer, element: LayoutId, count: u32, is_a_str: bool) -> ValueShape {
        let layout = self.linker.layouts[element].clone();
        let is_text = is_a_str || self.linker.is_library_type(&layout, "Utf8");
        let stride = if layout.tail == Tail::None { layout.size } else { 0 };
        let item_at = |index: u32| at.plus(index.wrapping_mul(stride));
        let mut items = Vec::new();
        let mut next = 0;
        for index in self
            .indexes_to_show(at, stride, count, if is_text { MOST_LETTERS } else { MOST_ITEMS })
            .into_iter()
            .chain([count])
        {
            if index > next {
                items.push(Item::Folded(
                    index - next,
                    self.address(item_at(next), (index - next).saturating_mul(stride)),
                ));
            }
            if index < count && index >= next {
                let item = if is_text {
                    self.letter(item_at(index), count - index)
                } else {
                    self.value(item_at(index), element)
                };
                next = index + if is_text { item.address.size } else { 1 };
                items.push(Item::Shown(index, item));
            }
        }
        ValueShape::Items { items, is_text }
    }

    /// Chooses the first items, the last that has a value, the one after that, and those that are pointed at.
    fn indexes_to_show(&self, at: Pointer, stride: u32, count: u32, most: u32) -> BTreeSet<u32> {
        if count <= most {
            return (0..count).collect();
        }
        let is_used = |index: u32| self.is_slot_used(at.plus(index.wrapping_mul(stride)));
        // The used slots of a table are spread out. Only so many are searched, so that a huge buffer takes no longer.
        let first_used: Vec<u32> =
            (0..count.min(64 * most)).filter(|&index| is_used(index)).take(most as usize).collect();
        let mut shown: BTreeSet<u32> = first_used
            .iter()
            .copied()
            .take(if first_used.len() < most as usize { usize::MAX } else { most as usize - 3 })
            .collect();
        let (mut low, mut high) = (shown.last().map_or(0, |last| last + 1), count);
        while low < high {
            let middle = low + (high - low) / 2;
            (low, high) = if is_used(middle) { (middle + 1, high) } else { (low, middle) };
        }
        shown.extend(low.checked_sub(1).into_iter().chain((low < count).then_some(low)));
        let whole = self.address(at, count.saturating_mul(stride));
        let targets = self.targets.iter().filter(|target| whole.contains(Address { size: 1, ..**target }));
        shown.extend(targets.map(|target| (target.offset - whole.offset) / stride.max(1)).take(most as usize / 2));
        shown
    }

    /// Tells whether a slot of a buffer holds a value.
    fn is_slot_used(&self, slot: Pointer) -> bool {
        let cell = self.cell(slot);
        let contents = self.memory.blocks[slot.block].contents.map(|(layout, _)| &self.linker.layouts[layout].shape);
        let is_vacant = matches!(contents, Some(Shape::Elements(element, _)) if self.is_vacant_slot(slot, &self.linker.layouts[*element]));
        cell.kind != CellKind::Unset && (cell.state != CellState::Dropped || self.is_dead) && !is_vacant
    }

    /// Reads the character that starts at a byte of a text, of which so many bytes are left.
    fn letter(&self, at: Pointer, left: u32) -> ValueView {
        let bytes: Vec<u8> = (0..left.min(4)).map(|index| self.cell(at.plus(index)).bits() as u8).collect();
        let letter = bytes.utf8_chunks().next().and_then(|chunk| chunk.valid().chars().next());
        let text = match letter {
            Some(letter) if letter.is_control() => letter.escape_default().to_string(),
            Some(letter) => letter.into(),
            None => char::REPLACEMENT_CHARACTER.into(),
        };
        let size = letter.map_or(1, char::len_utf8) as u32;
        ValueView { state: state_of(&[self.cell(at)], false), ..self.text(at, size, text) }
    }
}

/// Works out the state of a value from its first few cells. A buffer is there even if none of its slots are in use.
fn state_of(cells: &[Cell], is_a_buffer: bool) -> ValueState {
    let used =
        || cells.iter().take(MOST_PARTS).filter(|cell| cell.state != CellState::Unused && cell.kind != CellKind::Unset);
    match used().next().map(|first| first.state) {
        _ if is_a_buffer || cells.is_empty() || used().any(|cell| cell.is_held()) => ValueState::Held,
        Some(CellState::Moved) => ValueState::Moved,
        Some(_) => ValueState::Gone,
        None if cells[0].kind == CellKind::Unset => ValueState::Unset,
        None => ValueState::Gone,
    }
}
