//! The size that a type has on a 64-bit computer. `size_of` gives it, and a `Vec` chooses its first capacity by it.

use super::Linker;
use super::layout::{Field, PointerKind, Shape, Tail};
use crate::ids::LayoutId;
use crate::number::NumberType;
use crate::stop::Outcome;
use rustc_hash::FxHashMap;

/// The library's structs whose fields here have the size of the real ones.
const TRUE_TO_SIZE: [&str; 11] =
    ["Vec", "String", "Rc", "Arc", "Weak", "Cell", "RefCell", "VecDeque", "BinaryHeap", "Counted", "Utf8"];

#[derive(Clone, Copy)]
pub struct ByteSize {
    pub bytes: u64,
    pub alignment: u64,
    /// Whether rustc is known to give this size, and not only about this size.
    pub is_exact: bool,
    niche: Niche,
}

/// Bit patterns that no value of a type has. An enum around the type can use them in place of a tag.
#[derive(Clone, Copy, Default)]
struct Niche {
    patterns: u64,
    /// The size of the field that has them.
    bytes: u64,
}

/// The sizes that have been worked out so far.
pub type ByteSizes = FxHashMap<LayoutId, ByteSize>;

impl ByteSize {
    fn of_a_field(bytes: u64, patterns: u64) -> Self {
        Self { bytes, alignment: bytes.clamp(1, 16), is_exact: true, niche: Niche { patterns, bytes } }
    }

    /// Puts fields together. rustc orders them so that there is padding only at the end.
    fn of_struct(fields: &[Self]) -> Self {
        let alignment = fields.iter().map(|field| field.alignment).max().unwrap_or(1);
        let bytes = fields.iter().fold(0_u64, |sum, field| sum.saturating_add(field.bytes));
        let niche = fields.iter().map(|field| field.niche).max_by_key(|niche| niche.patterns).unwrap_or_default();
        let is_exact = fields.iter().all(|field| field.is_exact);
        Self { bytes: bytes.checked_next_multiple_of(alignment).unwrap_or(bytes), alignment, is_exact, niche }
    }

    /// Puts variants together, either with a tag or with the others in the niche of the largest, whichever is smaller.
    fn of_enum(variants: &[Vec<Self>], tag: Self) -> Self {
        let plain: Vec<Self> = variants.iter().map(|fields| Self::of_struct(fields)).collect();
        let common = Self::of_struct(&plain);
        let aligned = |bytes: u64| bytes.checked_next_multiple_of(common.alignment.max(tag.alignment)).unwrap_or(bytes);
        let with_tag = variants.iter().map(|fields| Self::of_struct(&[&fields[..], &[tag]].concat()).bytes).max();
        let tagged = Self {
            bytes: aligned(with_tag.unwrap_or(0)),
            alignment: common.alignment.max(tag.alignment),
            niche: tag.niche,
            ..common
        };

        let Some((index, largest)) = plain.iter().enumerate().max_by_key(|(_, variant)| variant.bytes) else {
            return common;
        };
        let others = plain.len() as u64 - 1;
        let room = largest.bytes.saturating_sub(largest.niche.bytes);
        let others_fit = plain.iter().enumerate().all(|(other, variant)| other == index || variant.bytes <= room);
        if largest.niche.patterns >= others && others_fit && aligned(largest.bytes) < tagged.bytes {
            let niche = Niche { patterns: largest.niche.patterns - others, ..largest.niche };
            return Self { bytes: aligned(largest.bytes), niche, ..common };
        }
        tagged
    }
}

impl Linker {
    /// Returns the size of a value, given the `extra` of a pointer to it.
    pub fn byte_size(&mut self, id: LayoutId, extra: u32, known: &mut ByteSizes) -> Outcome<ByteSize> {
        let layout = self.layouts[id].clone();
        if let Some(&size) = known.get(&id).filter(|_| layout.tail == Tail::None) {
            return Ok(size);
        }
        let size = match &layout.shape {
            Shape::Number(NumberType::Bool) => ByteSize::of_a_field(1, 254),
            Shape::Number(NumberType::Char) => ByteSize::of_a_field(4, (u32::MAX - u32::from(char::MAX)).into()),
            Shape::Number(number) => ByteSize::of_a_field((number.bits() / 8).into(), 0),
            Shape::FunctionPointer => ByteSize::of_a_field(8, 1),
            Shape::Pointer(PointerKind::Shared | PointerKind::Mutable | PointerKind::Box | PointerKind::Raw) => {
                let pointee = self.pointee(id)?;
                ByteSize {
                    bytes: if self.layouts[pointee].tail == Tail::None { 8 } else { 16 },
                    ..ByteSize::of_a_field(8, 1)
                }
            }
            Shape::Dyn => self.byte_size(self.layout_behind(extra)?, 0, known)?,
            Shape::Elements(element, length) => {
                let (element, length) = (self.byte_size(*element, 0, known)?, length.unwrap_or(extra.into()));
                let niche = if length == 0 { Niche::default() } else { element.niche };
                ByteSize { bytes: element.bytes.saturating_mul(length), niche, ..element }
            }
            Shape::Fields { variants, .. } => self.byte_size_of_fields(id, variants, extra, known)?,
        };
        known.insert(id, size);
        Ok(size)
    }

    fn byte_size_of_fields(
        &mut self,
        id: LayoutId,
        variants: &[Vec<Field>],
        extra: u32,
        known: &mut ByteSizes,
    ) -> Outcome<ByteSize> {
        let mut sizes = Vec::new();
        for fields in variants {
            sizes.push(
                fields.iter().map(|field| self.byte_size(field.layout, extra, known)).collect::<Outcome<Vec<_>>>()?,
            );
        }
        let Some(adt) = self.declarations().adt_of(&self.layouts[id].ty) else {
            return Ok(ByteSize::of_struct(&sizes.concat()));
        };
        let mut size = if sizes.len() > 1 {
            let numbers = || adt.variants.iter().map(|variant| variant.number);
            let (least, greatest) = (numbers().min().unwrap_or(0), numbers().max().unwrap_or(0));
            let fits = |bits: u32| {
                if least < 0 { least >= -(1 << (bits - 1)) && greatest < 1 << (bits - 1) } else { greatest < 1 << bits }
            };
            let bits = [8, 16].into_iter().find(|&bits| fits(bits)).unwrap_or(32);
            let unused = (1_u64 << bits).saturating_sub(greatest.abs_diff(least) + 1);
            ByteSize::of_enum(&sizes, ByteSize::of_a_field((bits / 8).into(), unused))
        } else {
            ByteSize::of_struct(&sizes.concat())
        };
        size.is_exact &= !adt.has_repr && (!adt.is_opaque || TRUE_TO_SIZE.contains(&adt.name.as_str()));
        if adt.is_cell {
            size.niche = Niche::default();
        } else if adt.is_opaque && ["Vec", "VecDeque"].contains(&adt.name.as_str()) {
            // A capacity never has its highest bit set.
            size.niche = Niche { patterns: 1 << 63, bytes: 8 };
        }
        Ok(size)
    }
}
