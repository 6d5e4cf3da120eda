//! Links the places and the operands of a graph.

use super::Global;
use super::function::{FunctionLinker, Storage};
use super::layout::{PointerKind, Shape, times};
use crate::cell::Cell;
use crate::code::{Formula, Hop, Place, Source, Target, Task};
use crate::ids::LayoutId;
use crate::stop::{Outcome, decline};
use faultline_rust::runnable::{Constant, FunctionId, MemoryPlace, Operand, Projection, Ty, TyHead};

impl FunctionLinker<'_> {
    pub fn place(&mut self, given: &MemoryPlace) -> Outcome<Target> {
        let Storage { slot, mut layout, is_apart } = self.storage_of(given.local)?;
        let mut place = if is_apart { Place::at(slot).then(Hop::Follow) } else { Place::at(slot) };
        let mut is_owned = true;
        for &projection in &given.projections {
            let base = self.linker.layouts[layout].clone();
            let element = if let Shape::Elements(element, _) = base.shape { element } else { layout };
            let stride = self.size(element);
            let skip = |elements: usize| Hop::Skip(times(stride, elements as u64));
            (place, layout) = match projection {
                Projection::Deref => {
                    is_owned &= matches!(base.shape, Shape::Pointer(PointerKind::Box));
                    (place.then(Hop::Follow), self.linker.pointee(layout)?)
                }
                Projection::Field { variant, index } => {
                    let Some(field) = base.fields(variant.index()).get(index.index()) else {
                        return decline("this field");
                    };
                    (place.then(Hop::Skip(field.offset)), field.layout)
                }
                Projection::Element { offset, is_from_end: false, .. } => (place.then(skip(offset)), element),
                Projection::Element { offset, .. } => {
                    (place.then(Hop::FromEnd { back: offset as u32, stride }), element)
                }
                Projection::Middle(before, after) => {
                    (place.then(skip(before)).then(Hop::Shorten((before + after) as u32)), layout)
                }
                Projection::Subarray(start, end) => {
                    let length = TyHead::Length(end.saturating_sub(start) as u64).into();
                    (
                        place.then(skip(start)),
                        self.linker.layout_of(&Ty::of(TyHead::Array, vec![base.ty.args[0].clone(), length]))?,
                    )
                }
                Projection::Index => return decline("this index"),
            };
        }
        Ok(Target { place, layout, size: self.size(layout), is_owned })
    }

    /// Returns the sources of an operand's cells, and its layout.
    pub fn operand(&mut self, given: &Operand) -> Outcome<(Vec<Source>, LayoutId)> {
        let (Operand::Copy(place) | Operand::Move(place)) = given else {
            let Operand::Constant(constant) = given else { return decline("this operand") };
            let layout = self.layout_of(&constant.1)?;
            return Ok((self.constant(&constant.0, layout)?, layout));
        };
        let is_seen = self.graph.locals[place.local].name.is_some();
        let Target { place, layout, size, is_owned } = self.place(place)?;
        // What is moved out from behind a reference is still dropped by its owner, which knows nothing of the move.
        let is_marked =
            matches!(given, Operand::Move(_)) && is_owned && (is_seen || self.linker.layouts[layout].needs_drop);
        let source = if is_marked { Source::Move(place, size) } else { Source::Copy(place, size) };
        Ok((if size == 0 { Vec::new() } else { vec![source] }, layout))
    }

    pub fn operands<'o>(&mut self, given: impl IntoIterator<Item = &'o Operand>) -> Outcome<Vec<Source>> {
        let mut sources = Vec::new();
        for operand in given {
            sources.extend(self.operand(operand)?.0);
        }
        Ok(sources)
    }

    /// Does the same as `operand`, but looks through a reference, as the built-in operators do.
    pub fn number(&mut self, given: &Operand) -> Outcome<(Vec<Source>, LayoutId)> {
        let (sources, layout) = self.operand(given)?;
        if !matches!(self.linker.layouts[layout].shape, Shape::Pointer(_)) {
            return Ok((sources, layout));
        }
        let number = self.linker.pointee(layout)?;
        let place = self.in_a_place(sources, layout).then(Hop::Follow);
        Ok((vec![Source::Copy(place, self.size(number))], number))
    }

    /// Returns a place that holds the value of these sources. If they are not just one place, the value is put in a new one.
    pub fn in_a_place(&mut self, sources: Vec<Source>, layout: LayoutId) -> Place {
        if let [Source::Copy(place, _)] = &sources[..] {
            return place.clone();
        }
        let target = self.scratch(layout);
        self.assign(target.clone(), sources, Formula::Same);
        target.place
    }

    pub fn constant(&mut self, given: &Constant, layout: LayoutId) -> Outcome<Vec<Source>> {
        let number_type = self.linker.layouts[layout].number_type();
        let number = match given {
            Constant::Empty | Constant::Template(_) => {
                return Ok(vec![Source::Cell(Cell::number(0)); self.size(layout) as usize]);
            }
            Constant::Text(text) => return Ok(vec![self.text(text.as_bytes())]),
            Constant::Bytes(bytes) => return Ok(vec![self.text(bytes)]),
            Constant::UnknownText(name) => return decline(&format!("the macro {name}!")),
            Constant::Static(item) => {
                let value = self.linker.pointee(layout)?;
                return Ok(vec![self.item(*item, Vec::new(), value)]);
            }
            Constant::Item(item, types) => {
                // A constant owns no memory, so a copy of its cells is as good as a new value.
                let types = self.linker.all_concrete(types, self.types)?;
                let pointer = self.item(*item, types, layout);
                let holder = Target { place: Place::at(self.reserve(1)), layout, size: 1, is_owned: true };
                self.assign(holder.clone(), vec![pointer], Formula::Same);
                return Ok(vec![Source::Copy(holder.place.then(Hop::Follow), self.size(layout))]);
            }
            Constant::Number(number) => *number,
            Constant::Float(digits) => number_type.parse_float(digits).unwrap_or_default(),
            Constant::Parameter(ty) => match self.linker.concrete(ty, self.types)?.head {
                TyHead::Length(length) => length.into(),
                _ => return decline("this constant parameter"),
            },
        };
        let mut cells = Vec::new();
        number_type.write(number, &mut cells);
        Ok(cells.into_iter().map(Source::Cell).collect())
    }

    pub fn text(&mut self, bytes: &[u8]) -> Source {
        Source::Global(self.linker.global(Global::Text(bytes.into())))
    }

    /// Returns a pointer to a constant or a static, after an instruction that makes sure that it has its value.
    fn item(&mut self, item: FunctionId, types: Vec<Ty>, layout: LayoutId) -> Source {
        let global = self.linker.global(Global::Item(item, types, layout));
        self.add(Task::Evaluate(global));
        Source::Global(global)
    }
}
