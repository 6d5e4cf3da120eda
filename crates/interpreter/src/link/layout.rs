//! How a value of each concrete type is laid out in cells.

use super::Linker;
use crate::code::Callable;
use crate::ids::LayoutId;
use crate::number::NumberType;
use crate::stop::{Outcome, overwritten};
use faultline_rust::runnable::{FunctionId, Scalar, Ty, TyHead};
use std::cell::OnceCell;
use std::rc::Rc;

/// The most types within types that are stored in place, and not behind a pointer.
const MOST_DEPTH: usize = 200;

pub struct Layout {
    pub ty: Ty,
    /// The number of cells, without those of the tail. It stops growing at a size that can never be allocated.
    pub size: u32,
    pub tail: Tail,
    pub shape: Shape,
    pub needs_drop: bool,
    /// The function that drops a value, once it has been needed.
    pub(super) dropper: OnceCell<Callable>,
    /// For a function or a closure, what calling it runs, once that has been needed.
    pub(super) body: OnceCell<Callable>,
}

/// The part at the end of a value whose size only a pointer to it knows.
#[derive(Clone, Copy, PartialEq)]
pub enum Tail {
    None,
    /// Any number of elements, each of so many cells.
    Elements(u32),
    Dyn,
}

pub enum Shape {
    Number(NumberType),
    /// The layout of what it points at is found later, since a type may point at itself.
    Pointer(PointerKind),
    FunctionPointer,
    /// A struct, an enum, a tuple, the captures of a closure, or a function. If it has a tag, that is its first cell.
    Fields {
        has_tag: bool,
        variants: Vec<Vec<Field>>,
    },
    /// An array, with its length, or else a slice or a `str`.
    Elements(LayoutId, Option<u64>),
    Dyn,
}

#[derive(Clone, Copy, PartialEq)]
pub enum PointerKind {
    Shared,
    Mutable,
    Box,
    /// The library's own pointer, from which `Vec` and `Rc` are made.
    Raw,
}

#[derive(Clone, Copy)]
pub struct Field {
    pub offset: u32,
    pub layout: LayoutId,
}

impl Layout {
    pub fn fields(&self, variant: usize) -> &[Field] {
        match &self.shape {
            Shape::Fields { variants, .. } => variants.get(variant).map_or(&[], Vec::as_slice),
            _ => &[],
        }
    }

    pub fn variant_count(&self) -> usize {
        if let Shape::Fields { variants, .. } = &self.shape { variants.len() } else { 0 }
    }

    pub fn has_tag(&self) -> bool {
        matches!(self.shape, Shape::Fields { has_tag: true, .. })
    }

    /// Returns the type of a number. Anything else is read as a `u64`.
    pub fn number_type(&self) -> NumberType {
        if let Shape::Number(ty) = self.shape { ty } else { NumberType::Unsigned(64) }
    }
}

pub fn times(size: u32, count: u64) -> u32 {
    u64::from(size).saturating_mul(count).try_into().unwrap_or(u32::MAX)
}

impl Linker {
    pub fn layout_of(&mut self, ty: &Ty) -> Outcome<LayoutId> {
        self.layout_within(ty, 0)
    }

    /// Returns the layout of what a pointer of this layout points at.
    pub fn pointee(&mut self, pointer: LayoutId) -> Outcome<LayoutId> {
        match self.layouts[pointer].ty.args.first().cloned() {
            Some(pointee) => self.layout_of(&pointee),
            None => overwritten(),
        }
    }

    /// Returns the layout of the value behind a `dyn`, from the pointer's `extra`.
    pub fn layout_behind(&self, extra: u32) -> Outcome<LayoutId> {
        match self.layouts.get(LayoutId::from_raw(extra)) {
            Some(layout) if layout.tail == Tail::None => Ok(LayoutId::from_raw(extra)),
            _ => overwritten(),
        }
    }

    /// Returns the number of cells of a value, given the `extra` of a pointer to it.
    pub fn size_with(&self, layout: LayoutId, extra: u32) -> Outcome<u32> {
        let layout = &self.layouts[layout];
        Ok(layout.size.saturating_add(match layout.tail {
            Tail::None => 0,
            Tail::Elements(stride) => times(stride, extra.into()),
            Tail::Dyn => self.layouts[self.layout_behind(extra)?].size,
        }))
    }

    /// Returns the function of the trait `Drop`.
    pub(super) fn destructor(&self) -> FunctionId {
        let declarations = self.declarations();
        declarations.traits[declarations.library_trait("Drop")].functions[0]
    }

    fn layout_within(&mut self, ty: &Ty, depth: usize) -> Outcome<LayoutId> {
        if let Some(&known) = self.layout_ids.get(ty) {
            return Ok(known);
        } else if depth > MOST_DEPTH {
            return super::type_is_too_large();
        }
        let shape = self.shape_of(ty, depth)?;
        let (size, tail, parts_need_drop) = match &shape {
            Shape::Number(number) => (number.size(), Tail::None, false),
            Shape::Pointer(kind) => (1, Tail::None, *kind == PointerKind::Box),
            Shape::FunctionPointer => (1, Tail::None, false),
            Shape::Dyn => (0, Tail::Dyn, true),
            Shape::Elements(element, length) => {
                let Layout { size, needs_drop, .. } = *self.layouts[*element];
                length.map_or((0, Tail::Elements(size), needs_drop), |length| {
                    (times(size, length), Tail::None, needs_drop)
                })
            }
            Shape::Fields { has_tag, variants } => {
                let fields = || variants.iter().flatten().map(|field| (field.offset, &self.layouts[field.layout]));
                let size = fields().map(|(offset, layout)| offset.saturating_add(layout.size)).max();
                let tail = fields().next_back().map_or(Tail::None, |(_, layout)| layout.tail);
                (size.unwrap_or((*has_tag).into()), tail, fields().any(|(_, layout)| layout.needs_drop))
            }
        };
        let needs_drop = parts_need_drop || self.declarations().adt_of(ty).is_some_and(|adt| adt.has_destructor);
        let layout =
            Layout { ty: ty.clone(), size, tail, shape, needs_drop, dropper: OnceCell::new(), body: OnceCell::new() };
        let id = self.layouts.push(Rc::new(layout));
        self.layout_ids.insert(ty.clone(), id);
        Ok(id)
    }

    fn shape_of(&mut self, ty: &Ty, depth: usize) -> Outcome<Shape> {
        let variants: Vec<Vec<Ty>> = match ty.head {
            TyHead::Scalar(scalar) => return Ok(Shape::Number(scalar.into())),
            TyHead::Reference(true) => return Ok(Shape::Pointer(PointerKind::Mutable)),
            TyHead::Reference(false) => return Ok(Shape::Pointer(PointerKind::Shared)),
            TyHead::FnPointer => return Ok(Shape::FunctionPointer),
            TyHead::Dyn(_) => return Ok(Shape::Dyn),
            TyHead::Str => return Ok(Shape::Elements(self.layout_of(&Scalar::U8.into())?, None)),
            TyHead::Slice | TyHead::Array => {
                let length =
                    ty.args.get(1).map(|length| if let TyHead::Length(length) = length.head { length } else { 0 });
                return Ok(Shape::Elements(self.layout_within(&ty.args[0], depth + 1)?, length));
            }
            TyHead::Adt(id) => {
                let adt = self.declarations().adts[id].clone();
                match adt.name.as_str() {
                    "Box" if !adt.is_user_defined => return Ok(Shape::Pointer(PointerKind::Box)),
                    "Raw" if !adt.is_user_defined => return Ok(Shape::Pointer(PointerKind::Raw)),
                    _ => {}
                }
                let mut variants = Vec::new();
                for variant in &adt.variants {
                    variants.push(
                        variant
                            .fields
                            .iter()
                            .map(|field| self.concrete(&field.ty, &ty.args))
                            .collect::<Outcome<_>>()?,
                    );
                }
                variants
            }
            TyHead::Tuple => vec![ty.args.clone()],
            _ => vec![ty.closure_parts().map_or(Vec::new(), |closure| closure.captures.args.clone())],
        };
        let mut layouts = Vec::new();
        for fields in &variants {
            layouts.push(fields.iter().map(|field| self.layout_within(field, depth + 1)).collect::<Outcome<Vec<_>>>()?);
        }
        // Even a struct without data needs a cell, which remembers whether it has been moved or dropped.
        let is_empty = layouts
            .iter()
            .flatten()
            .all(|&field| self.layouts[field].size == 0 && self.layouts[field].tail == Tail::None);
        let has_tag = layouts.len() > 1 || (is_empty && !matches!(ty.head, TyHead::Tuple | TyHead::Never));
        let place = |fields: Vec<LayoutId>| {
            let mut offset = u32::from(has_tag);
            let mut placed = Vec::new();
            for layout in fields {
                placed.push(Field { offset, layout });
                offset = offset.saturating_add(self.layouts[layout].size);
            }
            placed
        };
        Ok(Shape::Fields { has_tag, variants: layouts.into_iter().map(place).collect() })
    }
}
