//! Types. Every type is a head with lifetimes and types as its arguments, so one traversal serves for all of them.

use crate::ids::{
    AdtId, AssociatedTypeId, FunctionId, LifetimeParameterId, LifetimeVariableId, OpaqueId, TraitId, TypeParameterId,
    TypeVariableId,
};
use crate::source::SourcePosition;
use serde::{Deserialize, Serialize};
use std::ops::Deref;
use std::rc::Rc;

/// A lifetime as it appears in a type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum LifetimeRef {
    Static,
    /// A lifetime that the item declares, or elides in its signature.
    Parameter(LifetimeParameterId),
    /// A lifetime that has to be inferred.
    Variable(LifetimeVariableId),
    /// A lifetime in a function's body before the constraints stage, which replaces it by a variable.
    Erased,
    /// A lifetime that a `for<'a>` around it introduces. `binders.rs` explains the two numbers.
    Bound {
        depth: u16,
        index: u16,
    },
    /// Stands for a bound lifetime while its `for<'a>` is open. It is equal only to itself.
    Placeholder(u32),
}

/// A numeric type, `bool` or `char`, stored as its index in `NAMES`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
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
        self.0 <= Self::USIZE.0
    }

    pub fn is_float(self) -> bool {
        !self.is_integer() && self.0 <= Self::F64.0
    }

    /// Returns the type's least and greatest value, as far as an `i128` reaches. Returns None for a float.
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

/// The outermost constructor of a type: `Vec` in `Vec<i32>`, or `&` in `&str`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum TyHead {
    Scalar(Scalar),
    Str,
    Never,
    Tuple,
    /// A reference, and whether it is mutable.
    Reference(bool),
    /// An array. Its arguments are the element type and a `Length`.
    Array,
    Length(u64),
    Slice,
    /// A struct or an enum.
    Adt(AdtId),
    Parameter(TypeParameterId),
    /// An associated type of a trait. Its arguments are the trait's arguments.
    Associated(TraitId, AssociatedTypeId),
    /// An `impl Trait` that a function returns. Its arguments are the function's, with `'static` in place of each
    /// lifetime that it does not capture.
    Opaque(OpaqueId),
    /// A trait object. Its first lifetime is the one that it is valid for. Its other lifetimes and its arguments are
    /// those of the trait without `Self`, followed by the associated types of the trait and of its supertraits.
    Dyn(ObjectTraits),
    /// A function pointer. Its arguments are the inputs, and last the output.
    FnPointer,
    /// A function as a value. Its arguments are those of the function's generics.
    FnItem(FunctionId),
    /// The closure that starts at this position. [`ClosureParts`] names its arguments. In a program that is run,
    /// they are followed by the function that holds the closure, as a `FnItem`.
    Closure(SourcePosition),
    /// A type that has to be inferred.
    Variable(TypeVariableId),
    /// A `_` that the user wrote.
    Hole,
}

/// The traits that a `dyn` lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct ObjectTraits {
    /// The one trait that may have methods.
    pub principal: Option<TraitId>,
    pub is_send: bool,
    pub is_sync: bool,
}

/// The arguments of a closure's type. The kind and the captures are type variables until its body has been surveyed.
pub struct ClosureParts<'t> {
    /// One of the library's types that stand for a `CallKind`.
    pub kind: &'t Ty,
    /// A function pointer with the closure's inputs and output.
    pub signature: &'t Ty,
    /// A tuple of what the closure holds.
    pub captures: &'t Ty,
}

#[derive(Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct TyData {
    pub head: TyHead,
    pub lifetimes: Vec<LifetimeRef>,
    pub args: Vec<Ty>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Ty(Rc<TyData>);

impl Deref for Ty {
    type Target = TyData;

    fn deref(&self) -> &TyData {
        &self.0
    }
}

impl From<TyHead> for Ty {
    fn from(head: TyHead) -> Self {
        Self::new(head, Vec::new(), Vec::new())
    }
}

impl From<Scalar> for Ty {
    fn from(scalar: Scalar) -> Self {
        TyHead::Scalar(scalar).into()
    }
}

impl Ty {
    pub fn new(head: TyHead, lifetimes: Vec<LifetimeRef>, args: Vec<Self>) -> Self {
        Self(Rc::new(TyData { head, lifetimes, args }))
    }

    pub fn of(head: TyHead, args: Vec<Self>) -> Self {
        Self::new(head, Vec::new(), args)
    }

    pub fn unit() -> Self {
        TyHead::Tuple.into()
    }

    pub fn reference(&self, is_mutable: bool, lifetime: LifetimeRef) -> Self {
        Self::new(TyHead::Reference(is_mutable), vec![lifetime], vec![self.clone()])
    }

    /// Returns the type of a reference to this type, with an erased lifetime.
    pub fn borrowed(&self, is_mutable: bool) -> Self {
        self.reference(is_mutable, LifetimeRef::Erased)
    }

    pub fn closure_parts(&self) -> Option<ClosureParts<'_>> {
        match (self.head, &self.args[..]) {
            (TyHead::Closure(_), [kind, signature, captures, ..]) => Some(ClosureParts { kind, signature, captures }),
            _ => None,
        }
    }

    /// Returns the inputs and the output of a function pointer.
    pub fn inputs_and_output(&self) -> (&[Self], &Self) {
        let inputs = self.args.len() - 1;
        (&self.args[..inputs], &self.args[inputs])
    }

    pub fn is_unit(&self) -> bool {
        self.head == TyHead::Tuple && self.args.is_empty()
    }

    /// Returns a copy in which each free lifetime is mapped, and each part is replaced for which `part` returns a type.
    pub fn map(
        &self,
        lifetime: &mut dyn FnMut(LifetimeRef) -> LifetimeRef,
        part: &mut dyn FnMut(&Self) -> Option<Self>,
    ) -> Self {
        match part(self) {
            Some(replaced) => replaced,
            None if self.lifetimes.is_empty() && self.args.is_empty() => self.clone(),
            None => {
                let lifetimes =
                    self.lifetimes.iter().map(|&old| if old.is_bound() { old } else { lifetime(old) }).collect();
                Self::new(self.head, lifetimes, self.args.iter().map(|arg| arg.map(lifetime, part)).collect())
            }
        }
    }

    /// Replaces an item's parameters by the given arguments.
    pub fn substituted(&self, lifetimes: &[LifetimeRef], types: &[Self]) -> Self {
        self.map(&mut |lifetime| lifetime.substituted(lifetimes), &mut |part| match part.head {
            TyHead::Parameter(id) => types.get(id.index()).cloned(),
            _ => None,
        })
    }

    /// Replaces each of these `impl Trait` types by the type that is hidden behind it.
    pub fn revealed(&self, hidden_types: &[(OpaqueId, Self)]) -> Self {
        self.map(&mut |lifetime| lifetime, &mut |part| {
            hidden_types.iter().find(|(id, _)| part.head == TyHead::Opaque(*id)).map(|(_, hidden)| hidden.clone())
        })
    }

    /// Returns whether the type or any type within it passes the test.
    pub fn any(&self, test: &mut dyn FnMut(&Self) -> bool) -> bool {
        test(self) || self.args.iter().any(|arg| arg.any(test))
    }

    pub fn visit(&self, visitor: &mut dyn FnMut(&Self)) {
        visitor(self);
        for arg in &self.args {
            arg.visit(visitor);
        }
    }

    /// Returns every free lifetime in the type, in the order in which they are written.
    pub fn all_lifetimes(&self) -> Vec<LifetimeRef> {
        let mut lifetimes = Vec::new();
        self.visit(&mut |part| lifetimes.extend(part.lifetimes.iter().filter(|lifetime| !lifetime.is_bound())));
        lifetimes
    }

    /// Returns whether a written type names a lifetime, instead of leaving all of them to be inferred.
    pub fn names_a_lifetime(&self) -> bool {
        self.all_lifetimes().iter().any(|lifetime| *lifetime != LifetimeRef::Erased)
    }

    pub fn has_lifetimes(&self) -> bool {
        self.any(&mut |part| !part.lifetimes.is_empty())
    }

    pub fn has_associated_types(&self) -> bool {
        self.any(&mut |part| matches!(part.head, TyHead::Associated(..)))
    }
}

impl LifetimeRef {
    pub fn is_bound(self) -> bool {
        matches!(self, Self::Bound { .. })
    }

    pub fn substituted(self, lifetimes: &[Self]) -> Self {
        match self {
            Self::Parameter(id) => lifetimes.get(id.index()).copied().unwrap_or(Self::Erased),
            other => other,
        }
    }
}
