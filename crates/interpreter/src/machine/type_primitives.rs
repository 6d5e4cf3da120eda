//! The primitives that tell the library about a type, and about the variant of an enum.

use super::access::unassigned;
use super::{Machine, World};
use crate::cell::{Cell, CellKind};
use crate::code::Source;
use crate::ending::Access;
use crate::ids::LayoutId;
use crate::link::Global;
use crate::link::layout::{PointerKind, Shape};
use crate::primitive::TypePrimitive;
use crate::stop::{Outcome, decline, overwritten};
use faultline_rust::runnable::VariantShape;

impl Machine {
    /// Carries out a primitive. Its type argument is the type in question.
    pub(super) fn type_primitive(
        &mut self,
        world: &mut World,
        primitive: TypePrimitive,
        types: &[LayoutId],
    ) -> Outcome {
        use TypePrimitive::*;
        let layout = world.linker.layouts[types[0]].clone();
        let extra = self.operands.first().and_then(|cell| cell.as_pointer()).map_or(0, |pointer| pointer.extra);
        match primitive {
            IdentityOfValue if matches!(layout.shape, Shape::Dyn) => self.give(u64::from(extra)),
            Identity | IdentityOfValue => self.give(u64::from(types[0].raw())),
            HasVariants => self.give(layout.variant_count() > 1),
            IsPlain => {
                let is_a_byte_of_text = world
                    .linker
                    .declarations()
                    .adt_of(&layout.ty)
                    .is_some_and(|adt| adt.is_opaque && adt.name == "Utf8");
                self.give(
                    is_a_byte_of_text || matches!(layout.shape, Shape::Number(_) | Shape::Pointer(PointerKind::Shared)),
                );
            }
            Bytes | Alignment | RoughBytes => {
                let size = world.linker.byte_size(types[0], extra, &mut world.byte_sizes)?;
                if !size.is_exact && !matches!(primitive, RoughBytes) {
                    return decline(&format!("the size in bytes of {}", world.linker.types.show(&layout.ty)));
                }
                self.give(if let Alignment = primitive { size.alignment } else { size.bytes });
            }
            VariantNumber | VariantName | VariantShape => self.describe_variant(world, primitive, types[0])?,
            SetDefaultVariant => {
                let variants = world.linker.declarations().adt_of(&layout.ty).map(|adt| &adt.variants);
                let default = variants.and_then(|variants| variants.position(|variant| variant.is_default));
                if layout.has_tag() {
                    let range = self.memory.range(self.operands[0].pointer()?, layout.size, Access::Write)?;
                    self.give(default.map_or(0, |variant| variant.index() as u64));
                    self.operands.resize(range.len(), Cell::UNUSED);
                    self.put(range, true);
                }
            }
        }
        Ok(())
    }

    fn describe_variant(&mut self, world: &mut World, primitive: TypePrimitive, of: LayoutId) -> Outcome {
        let layout = world.linker.layouts[of].clone();
        let pointer = self.operands[0].pointer()?;
        let mut index = 0;
        if layout.variant_count() > 1 {
            let tag = self.memory.cells[self.memory.access(pointer, 1, Access::Read)?];
            if tag.kind == CellKind::Unset {
                return unassigned(pointer);
            }
            index = tag.bits() as usize;
        }
        let (name, number, shape) =
            match world.linker.declarations().adt_of(&layout.ty).map(|adt| adt.variants.get(index)) {
                Some(None) => return overwritten(),
                Some(Some(variant)) => (variant.name.as_str(), variant.number, variant.shape),
                None => ("", 0, VariantShape::Numbered),
            };
        match primitive {
            TypePrimitive::VariantNumber => self.give(number as u64),
            TypePrimitive::VariantShape => self.give(if shape == VariantShape::Named { '{' } else { '(' }),
            _ => {
                let name = Global::Text(name.as_bytes().into());
                let name = Source::Global(world.linker.global(name));
                self.read(world, &[name])?;
            }
        }
        Ok(())
    }
}
