//! A type is a head with lifetimes and types for arguments, so one walk serves for every kind.

use std::ops::Deref;
use std::rc::Rc;

/// A lifetime.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Region {
    Static,
    /// One of those that the item declares, or leaves out of its signature.
    Parameter(u32),
    /// One to be inferred.
    Variable(u32),
    /// Of no interest yet.
    Erased,
}

/// A number, a `bool` or a `char`, by its place in `NAMES`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Scalar(u8);

impl Scalar {
    const NAMES: [&str; 16] = [
        "i8", "i16", "i32", "i64", "i128", "isize", "u8", "u16", "u32", "u64", "u128", "usize", "f32", "f64", "bool",
        "char",
    ];
    pub const I32: Self = Self(2);
    pub const U8: Self = Self(6);
    pub const USIZE: Self = Self(11);
    pub const F64: Self = Self(13);
    pub const BOOL: Self = Self(14);
    pub const CHAR: Self = Self(15);

    pub fn named(name: &str) -> Option<Self> {
        Self::NAMES.iter().position(|known| *known == name).map(|index| Self(index as u8))
    }

    pub fn name(self) -> &'static str {
        Self::NAMES[usize::from(self.0)]
    }

    pub fn is_integer(self) -> bool {
        self.name().starts_with(['i', 'u'])
    }

    pub fn is_float(self) -> bool {
        self.name().starts_with('f')
    }

    /// Its least and its greatest value, as far as an `i128` reaches. None for a float.
    pub fn range(self) -> Option<(i128, i128)> {
        let spare_bits = 128 - self.name()[1..].parse().unwrap_or(64_u32);
        match self.name().as_bytes()[0] {
            b'i' => Some((i128::MIN >> spare_bits, i128::MAX >> spare_bits)),
            b'u' => Some((0, i128::MAX >> spare_bits.saturating_sub(1))),
            b'b' => Some((0, 1)),
            b'c' => Some((0, u32::from(char::MAX).into())),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Head {
    Scalar(Scalar),
    Str,
    Never,
    Tuple,
    /// With whether it is mutable.
    Reference(bool),
    /// Its arguments are the element and a `Length`.
    Array,
    Length(u64),
    Slice,
    /// A struct or an enum.
    Adt(usize),
    Parameter(u32),
    /// A trait's associated type, by the trait and the type's place in it. Its arguments are the trait's.
    Associated(usize, usize),
    /// One to be inferred.
    Variable(u32),
    /// A `_` that the user wrote.
    Hole,
}

#[derive(Debug, PartialEq)]
pub struct Node {
    pub head: Head,
    pub regions: Vec<Region>,
    pub args: Vec<Ty>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Ty(Rc<Node>);

impl Deref for Ty {
    type Target = Node;

    fn deref(&self) -> &Node {
        &self.0
    }
}

impl From<Head> for Ty {
    fn from(head: Head) -> Self {
        Self::new(head, Vec::new(), Vec::new())
    }
}

impl From<Scalar> for Ty {
    fn from(scalar: Scalar) -> Self {
        Head::Scalar(scalar).into()
    }
}

impl Ty {
    pub fn new(head: Head, regions: Vec<Region>, args: Vec<Self>) -> Self {
        Self(Rc::new(Node { head, regions, args }))
    }

    pub fn of(head: Head, args: Vec<Self>) -> Self {
        Self::new(head, Vec::new(), args)
    }

    pub fn unit() -> Self {
        Head::Tuple.into()
    }

    pub fn reference(&self, is_mutable: bool, region: Region) -> Self {
        Self::new(Head::Reference(is_mutable), vec![region], vec![self.clone()])
    }

    /// A reference to it, whose lifetime is of no interest yet.
    pub fn borrowed(&self, is_mutable: bool) -> Self {
        self.reference(is_mutable, Region::Erased)
    }

    pub fn is_unit(&self) -> bool {
        self.head == Head::Tuple && self.args.is_empty()
    }

    /// A copy with other lifetimes, and with each part replaced for which `part` gives a type.
    pub fn map(&self, region: &mut dyn FnMut(Region) -> Region, part: &mut dyn FnMut(&Self) -> Option<Self>) -> Self {
        match part(self) {
            Some(replaced) => replaced,
            None if self.regions.is_empty() && self.args.is_empty() => self.clone(),
            None => {
                let regions = self.regions.iter().map(|&old| region(old)).collect();
                Self::new(self.head, regions, self.args.iter().map(|arg| arg.map(region, part)).collect())
            }
        }
    }

    /// Puts arguments in the places of an item's parameters.
    pub fn substituted(&self, regions: &[Region], types: &[Self]) -> Self {
        self.map(&mut |region| region.substituted(regions), &mut |part| match part.head {
            Head::Parameter(index) => types.get(index as usize).cloned(),
            _ => None,
        })
    }

    /// Whether it or any of its parts passes the test.
    pub fn any(&self, test: &mut dyn FnMut(&Self) -> bool) -> bool {
        test(self) || self.args.iter().any(|arg| arg.any(test))
    }

    pub fn visit(&self, visitor: &mut dyn FnMut(&Self)) {
        visitor(self);
        self.args.iter().for_each(|arg| arg.visit(visitor));
    }

    /// Those of its parts too, in the order in which they are written.
    pub fn all_regions(&self) -> Vec<Region> {
        let mut regions = Vec::new();
        self.visit(&mut |part| regions.extend(&part.regions));
        regions
    }

    /// For a written type: whether it does more than leave its lifetimes to be inferred.
    pub fn names_a_lifetime(&self) -> bool {
        self.all_regions().iter().any(|region| *region != Region::Erased)
    }

    pub fn has_regions(&self) -> bool {
        self.any(&mut |part| !part.regions.is_empty())
    }
}

impl Region {
    pub fn substituted(self, regions: &[Self]) -> Self {
        match self {
            Self::Parameter(index) => regions.get(index as usize).copied().unwrap_or(Self::Erased),
            other => other,
        }
    }
}
