//! Modules and blocks, with the names that each of them declares or imports.

use super::ty::Ty;
use crate::ids::{AdtId, AliasId, FunctionId, ScopeId, TraitId, VariantId};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

/// What a name stands for.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum Resolution {
    Adt(AdtId),
    Variant(AdtId, VariantId),
    Trait(TraitId),
    Function(FunctionId),
    Alias(AliasId),
    /// A type that is built into the language, such as `i32`.
    Primitive(Ty),
    Module(ScopeId),
}

/// Rust keeps two sets of names, so that a function and a module may both be called `parse`.
#[derive(Clone, Copy, PartialEq)]
pub enum Namespace {
    /// Types, traits and modules.
    Types,
    /// Functions, constants, and the constructors of structs and variants.
    Values,
}

impl Namespace {
    pub const BOTH: [Self; 2] = [Self::Types, Self::Values];
}

/// Where an item may be named.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub enum Visibility {
    #[default]
    Everywhere,
    /// In this module, and in the modules within it.
    Within(ScopeId),
}

#[derive(Clone, Serialize, Deserialize)]
pub struct NameBinding {
    pub resolution: Resolution,
    pub visibility: Visibility,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct NameTable([FxHashMap<String, NameBinding>; 2]);

impl NameTable {
    pub fn get(&self, name: &str, namespace: Namespace) -> Option<&NameBinding> {
        self.0[namespace as usize].get(name)
    }

    /// Adds a name, unless it is taken. Returns whether it was added.
    pub fn add(&mut self, name: &str, namespace: Namespace, binding: NameBinding) -> bool {
        let is_new = self.get(name, namespace).is_none();
        if is_new {
            self.0[namespace as usize].insert(name.into(), binding);
        }
        is_new
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Scope {
    pub parent: Option<ScopeId>,
    /// The name of a module, or None for a block.
    pub module: Option<String>,
    pub names: NameTable,
    /// The modules and enums whose names a `use …::*` brings in.
    pub globs: Vec<NameBinding>,
    /// The traits among the names, with those that are imported `as _`. Their methods can be called here.
    pub traits: Vec<(TraitId, Visibility)>,
}
