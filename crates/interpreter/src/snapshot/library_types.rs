//! Reads the library's structs as their users think of them: a `Vec` is a pointer with a length, and an `Rc` has counts.

use super::values::ValueReader;
use super::{PointerRole, PointerView, ValueShape, ValueView};
use crate::cell::Pointer;
use crate::link::Linker;
use crate::link::layout::{Layout, PointerKind, Shape};
use crate::number::NumberType;
use faultline_rust::runnable::{Ty, TyHead};

/// The most fields that are searched for the pointers in one of the library's structs, such as a chain of iterators.
const MOST_FIELDS_SEARCHED: usize = 200;
const MOST_POINTERS: usize = 4;

impl Linker {
    pub fn is_library_type(&self, layout: &Layout, name: &str) -> bool {
        self.declarations().adt_of(&layout.ty).is_some_and(|adt| !adt.is_user_defined && adt.name == name)
    }

    /// Returns the names of what a closure of this type captures.
    pub fn capture_names(&self, closure: &Ty) -> Vec<String> {
        let (TyHead::Closure(start), Some(TyHead::FnItem(holder))) =
            (closure.head, closure.args.last().map(|holder| holder.head))
        else {
            return Vec::new();
        };
        let graph = self.program.code[holder].closures.iter().find(|(known, _)| *known == start);
        graph.iter().flat_map(|(_, graph)| graph.locals.iter().skip(1)).map_while(|local| local.name.clone()).collect()
    }
}

/// What a search of a struct's fields has found.
#[derive(Default)]
struct Contents {
    pointers: Vec<ValueView>,
    /// The numbers that say how large a collection is.
    notes: Vec<String>,
    searched: usize,
}

impl ValueReader<'_> {
    pub(super) fn is_vacant_slot(&self, at: Pointer, layout: &Layout) -> bool {
        self.linker.is_library_type(layout, "Slot") && self.variant_at(at, layout).1.is_empty()
    }

    /// Returns None if the value is simply shown by its fields, and `Some(None)` if it is a slot that holds nothing.
    pub(super) fn library_value(&mut self, at: Pointer, layout: &Layout) -> Option<Option<ValueShape>> {
        let adt = self.linker.declarations().adt_of(&layout.ty).filter(|adt| !adt.is_user_defined)?;
        let (name, is_opaque, is_a_cell) =
            (adt.name.clone(), adt.is_opaque, adt.is_cell && layout.ty.lifetimes.is_empty());
        let fields = self.variant_at(at, layout).1;
        let number = |reader: &Self, index: usize| reader.cell(at.plus(fields[index].offset)).bits() as i64;
        let counted = |reader: &mut Self, counts: String| {
            let last = fields[fields.len() - 1];
            let counts = reader.text(at, last.offset, counts);
            ValueShape::Counted(Box::new(counts), Box::new(reader.value(at.plus(last.offset), last.layout)))
        };
        Some(Some(match (name.as_str(), fields) {
            ("Slot", []) => return Some(None),
            ("Slot", [key, value]) if self.linker.layouts[value.layout].ty.is_unit() => {
                self.value(at.plus(key.offset), key.layout).shape
            }
            ("Slot", [key, value]) => ValueShape::Entry(
                Box::new(self.value(at.plus(key.offset), key.layout)),
                Box::new(self.value(at.plus(value.offset), value.layout)),
            ),
            ("Counted", [_, _, _]) => {
                let counts = format!("strong {}, weak {}", number(self, 0), number(self, 1));
                counted(self, counts)
            }
            ("RefCell", [_, _]) => {
                let borrows = match number(self, 0) {
                    0 => "RefCell: no borrow".into(),
                    1 => "RefCell: 1 borrow".into(),
                    ..0 => "RefCell: mutable borrow".into(),
                    shared => format!("RefCell: {shared} borrows"),
                };
                counted(self, borrows)
            }
            ("Range" | "RangeInclusive", [start, end]) => {
                let dots = if name == "Range" { ".." } else { "..=" };
                ValueShape::Text(format!(
                    "{}{dots}{}",
                    self.value(at.plus(start.offset), start.layout).text(),
                    self.value(at.plus(end.offset), end.layout).text()
                ))
            }
            (_, [.., last]) if is_a_cell => ValueShape::Record {
                title: name,
                fields: vec![(String::new(), self.value(at.plus(last.offset), last.layout))],
            },
            ("Formatter", _) => ValueShape::Text(name),
            _ if is_opaque => self.by_its_pointers(at, layout, name),
            _ => return None,
        }))
    }

    /// Shows a collection, a guard or an iterator by its name and by what it points at.
    fn by_its_pointers(&mut self, at: Pointer, layout: &Layout, title: String) -> ValueShape {
        let mut contents = Contents::default();
        self.search(at, layout, &mut contents);
        let Contents { mut pointers, notes, .. } = contents;
        match pointers.pop() {
            Some(ValueView { shape: ValueShape::Pointer(only), .. }) if pointers.is_empty() => {
                let kind = if title == "Weak" { PointerRole::Weak } else { only.kind };
                let notes = if only.kind == PointerRole::Owner { notes } else { Vec::new() };
                ValueShape::Pointer(PointerView {
                    kind,
                    title,
                    notes,
                    is_slice: only.is_slice && kind != PointerRole::Owner,
                    ..only
                })
            }
            None => ValueShape::Text(title),
            Some(last) => ValueShape::Record {
                title,
                fields: pointers.into_iter().chain([last]).map(|pointer| (String::new(), pointer)).collect(),
            },
        }
    }

    fn search(&mut self, at: Pointer, layout: &Layout, found: &mut Contents) {
        let (variant, fields) = self.variant_at(at, layout);
        for (index, field) in fields.iter().enumerate() {
            found.searched += 1;
            let (inner, place) = (self.linker.layouts[field.layout].clone(), at.plus(field.offset));
            let adt = self.linker.declarations().adt_of(&layout.ty);
            let name = adt.map_or("", |adt| &adt.variants[variant].fields[index].name).to_string();
            match inner.shape {
                _ if found.searched > MOST_FIELDS_SEARCHED || found.pointers.len() == MOST_POINTERS => return,
                Shape::Number(NumberType::Unsigned(_)) if ["len", "capacity"].contains(&name.as_str()) => {
                    found.notes.push(format!("{name} {}", self.cell(place).bits()));
                }
                // A guard also points at the count of borrows or at the lock, which is right beside the value.
                Shape::Pointer(PointerKind::Raw)
                    if matches!(inner.ty.args[0].head, TyHead::Scalar(_)) && !found.pointers.is_empty() => {}
                Shape::Pointer(kind) => {
                    let shape = self.pointer(place, field.layout, kind);
                    if let ValueShape::Pointer(_) = shape {
                        found.pointers.push(ValueView { shape, ..self.text(place, 1, String::new()) });
                    }
                }
                Shape::Fields { .. } if self.cell(place).is_held() || !self.cell(at).is_held() => {
                    self.search(place, &inner, found)
                }
                _ => {}
            }
        }
    }
}
