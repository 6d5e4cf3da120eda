//! What a name or a path stands for, as seen from one module or block.

use crate::ids::{ScopeId, TraitId};
use crate::parse::ast::{Ident, Path, PathSegment, VariantShape, VisibilityExpr};
use crate::source::{OPEN_A_DUMP, Span};
use crate::types::declarations::DeclarationTable;
use crate::types::scopes::{NameBinding, Namespace, Resolution, Scope, Visibility};
use crate::types::ty::{Scalar, TyHead};
use faultline_base::{Error, Result};

/// The names that need no `use` in Rust, and that our library does not declare.
const REST_OF_THE_PRELUDE: [&str; 8] =
    ["AsyncFn", "AsyncFnMut", "AsyncFnOnce", "Future", "IntoFuture", "Unpin", "align_of_val", "alloc"];

/// The library's module of the names that need no `use` comes first in its text.
const PRELUDE: ScopeId = ScopeId::from_raw_unchecked(1);

/// The names of the library's modules for what programs cannot name start with this.
pub const HIDDEN: &str = "hidden";

#[derive(Clone, Copy)]
pub struct NameScope<'a> {
    pub declarations: &'a DeclarationTable,
    pub id: ScopeId,
    pub in_library: bool,
}

/// The outcome of looking for a name in one module or block.
enum Found {
    Nothing,
    One(NameBinding),
    /// Two glob imports bring in different things of this name.
    Ambiguous,
}

impl<'a> NameScope<'a> {
    /// Iterates over a scope and all scopes around it.
    fn outward(self, from: ScopeId) -> impl Iterator<Item = ScopeId> + use<'a> {
        std::iter::successors(Some(from), move |&scope| self.declarations.scopes[scope].parent)
    }

    fn module_around(self, scope: ScopeId) -> ScopeId {
        self.outward(scope).find(|&outer| self.declarations.scopes[outer].module.is_some()).unwrap_or(scope)
    }

    /// Iterates over the scopes whose names need no path here: the blocks around this one, and their module.
    fn visible_scopes(self) -> impl Iterator<Item = ScopeId> + use<'a> {
        let module = self.module_around(self.id);
        self.outward(self.id).take_while(move |&scope| scope >= module)
    }

    pub fn can_see(self, visibility: Visibility) -> bool {
        self.can_see_from(self.id, visibility)
    }

    fn can_see_from(self, scope: ScopeId, visibility: Visibility) -> bool {
        match visibility {
            Visibility::Everywhere => true,
            Visibility::Within(module) => self.outward(scope).any(|outer| outer == module),
        }
    }

    /// Returns whether what has the visibility `wide` can be named wherever what has the visibility `narrow` can.
    pub fn is_as_visible(self, wide: Visibility, narrow: Visibility) -> bool {
        match narrow {
            Visibility::Everywhere => wide == Visibility::Everywhere,
            Visibility::Within(module) => self.can_see_from(module, wide),
        }
    }

    /// Resolves the `pub` of an item that is declared here. The library's items need none to be public.
    pub fn visibility(self, given: &VisibilityExpr) -> Result<Visibility> {
        match given {
            VisibilityExpr::Library => Ok(Visibility::Within(ScopeId::ROOT)),
            _ if self.in_library => Ok(Visibility::Everywhere),
            VisibilityExpr::Public => Ok(Visibility::Everywhere),
            VisibilityExpr::Private => Ok(Visibility::Within(self.module_around(self.id))),
            VisibilityExpr::Within(path) => match self.follow(path, Namespace::Types)? {
                (Resolution::Module(module), [_]) if self.can_see(Visibility::Within(module)) => {
                    Ok(Visibility::Within(module))
                }
                _ => Err(path.span.mistake("pub(…) must name a module that this item is in")),
            },
        }
    }

    /// Looks for a name among a scope's own names, and then in its glob imports, which may form a cycle.
    fn find_in(self, scope: ScopeId, name: &str, namespace: Namespace, visited: &mut Vec<ScopeId>) -> Found {
        let declared = &self.declarations.scopes[scope];
        if let Some(binding) = declared.names.get(name, namespace) {
            return Found::One(binding.clone());
        }
        let mut found: Option<NameBinding> = None;
        for glob in &declared.globs {
            let mut binding = match glob.resolution {
                Resolution::Module(module) if module != scope && !visited.contains(&module) => {
                    visited.push(module);
                    match self.find_in(module, name, namespace, visited) {
                        Found::One(binding) if self.can_see_from(scope, binding.visibility) => binding,
                        Found::Ambiguous => return Found::Ambiguous,
                        _ => continue,
                    }
                }
                _ => match self.variant(&glob.resolution, name, namespace) {
                    Some(resolution) => NameBinding { resolution, visibility: glob.visibility },
                    None => continue,
                },
            };
            if self.is_as_visible(binding.visibility, glob.visibility) {
                binding.visibility = glob.visibility;
            }
            match &found {
                Some(earlier) if earlier.resolution != binding.resolution => return Found::Ambiguous,
                Some(earlier) if self.is_as_visible(earlier.visibility, binding.visibility) => {}
                _ => found = Some(binding),
            }
        }
        found.map_or(Found::Nothing, Found::One)
    }

    fn member(self, scope: ScopeId, name: &str, namespace: Namespace, span: Span) -> Result<Option<NameBinding>> {
        match self.find_in(scope, name, namespace, &mut Vec::new()) {
            Found::Nothing => Ok(None),
            Found::One(binding) => Ok(Some(binding)),
            Found::Ambiguous => {
                Err(span.mistake(format!("{name} is ambiguous, since more than one use …::* brings it in")))
            }
        }
    }

    /// Returns the variant of this name, if `owner` is an enum.
    pub fn variant(self, owner: &Resolution, name: &str, namespace: Namespace) -> Option<Resolution> {
        let &Resolution::Adt(id) = owner else { return None };
        let adt = Some(&self.declarations.adts[id]).filter(|adt| adt.is_enum)?;
        let variant = adt.variants.position(|variant| variant.name == name)?;
        let is_a_value = adt.variants[variant].shape != VariantShape::Named;
        (is_a_value || namespace == Namespace::Types).then_some(Resolution::Variant(id, variant))
    }

    /// Looks up a single name: in the blocks around this one, in its module, and then in the prelude.
    pub fn lookup(self, name: &str, namespace: Namespace, span: Span) -> Result<Option<NameBinding>> {
        for scope in self.visible_scopes() {
            if let Some(binding) = self.member(scope, name, namespace, span)? {
                return Ok(Some(binding));
            }
        }
        let built_in = match name {
            _ if namespace == Namespace::Values => None,
            "std" | "core" => Some(Resolution::Module(ScopeId::ROOT)),
            "crate" => self.outward(self.id).last().map(Resolution::Module),
            "self" => Some(Resolution::Module(self.module_around(self.id))),
            "super" => self.parent_module(self.id),
            _ => primitive(name),
        };
        let built_in = built_in.map(|resolution| NameBinding { resolution, visibility: Visibility::Everywhere });
        Ok(built_in.or_else(|| self.in_prelude(name, namespace, self.in_library).cloned()))
    }

    /// Looks in the prelude and, if `sees_all`, among all items of the library.
    fn in_prelude(self, name: &str, namespace: Namespace, sees_all: bool) -> Option<&'a NameBinding> {
        let anywhere = || self.declarations.library.items.get(name, namespace).filter(|_| sees_all);
        self.declarations.scopes[PRELUDE].names.get(name, namespace).or_else(anywhere)
    }

    fn parent_module(self, scope: ScopeId) -> Option<Resolution> {
        let parent = self.declarations.scopes[self.module_around(scope)].parent?;
        Some(Resolution::Module(self.module_around(parent)))
    }

    /// Follows a path through modules. Returns the item that it reaches, and the segments from that item's name on.
    /// `namespace` is that of the path's last name.
    pub fn follow(self, path: &Path, namespace: Namespace) -> Result<(Resolution, &[PathSegment])> {
        let found = self.follow_binding(path, namespace).map(|(binding, rest)| (binding.resolution, rest));
        // After `use std::str`, the name `str` is both that module and the type.
        match (path.segments.first().and_then(|first| primitive(&first.name)), &found) {
            (Some(ty), Ok((Resolution::Module(_), [_])) | Err(_)) if path.segments.len() <= 2 => {
                Ok((ty, &path.segments))
            }
            _ => found,
        }
    }

    /// Does the same as `follow`, but also gives the visibility of the item's name.
    pub fn follow_binding(self, path: &Path, namespace: Namespace) -> Result<(NameBinding, &[PathSegment])> {
        let mut rest = &path.segments[..];
        let namespace_of = |rest: &[PathSegment]| if rest.len() == 1 { namespace } else { Namespace::Types };
        let first = &rest.first().filter(|_| path.qualifier.is_none()).ok_or_else(|| unknown(path))?.name;
        let found = match path.is_generated {
            true => self.in_prelude(first, namespace_of(rest), true).cloned(),
            false => self.lookup(first, namespace_of(rest), path.span)?,
        };
        let mut found = found.ok_or_else(|| self.missing(path, namespace_of(rest)))?;
        while let (Resolution::Module(module), [own, next, ..]) = (found.resolution.clone(), rest) {
            if !own.is_bare() {
                return Err(path.span.mistake(format!("{} is a module, and takes nothing in <>", own.name)));
            }
            rest = &rest[1..];
            let member = match next.name.as_str() {
                "super" if ["super", "self"].contains(&&*own.name) => {
                    self.parent_module(module).map(|resolution| NameBinding { resolution, ..found })
                }
                name => self.member(module, name, namespace_of(rest), path.span)?,
            };
            found = match member {
                Some(binding) if self.can_see(binding.visibility) => binding,
                Some(_) => return Err(path.span.mistake(format!("{} is private; declare it with pub", next.name))),
                None if module.index() < self.declarations.library.scope_count => return Err(unknown(path)),
                None => return Err(path.span.mistake(format!("cannot find {} in {}", next.name, own.name))),
            };
        }
        Ok((found, rest))
    }

    /// Words the error for a path whose first name is not known.
    fn missing(self, path: &Path, namespace: Namespace) -> Error {
        let name = &path.segments[0].name;
        let other = if namespace == Namespace::Types { Namespace::Values } else { Namespace::Types };
        let is_of_the_other_kind = matches!(self.lookup(name, other, path.span), Ok(Some(_)));
        let may_be_in_scope = self.declarations.imports_a_whole_module || REST_OF_THE_PRELUDE.contains(&name.as_str());
        let is_lowercase = name.starts_with(char::is_lowercase);
        match (self.home(|scope| scope.names.get(name, namespace).is_some()), namespace) {
            (_, Namespace::Types) if is_of_the_other_kind && path.segments.len() == 1 => {
                path.span.mistake(format!("{name} is a value, and a type is needed here"))
            }
            (_, Namespace::Values) if is_of_the_other_kind => {
                path.span.mistake(format!("{name} is not a value that can be written in this way"))
            }
            (Some(home), _) if !is_lowercase || path.segments.len() > 1 => {
                path.span.mistake(format!("{name} is not known here; add “use {home}::{name};”"))
            }
            _ if may_be_in_scope => unknown(path),
            _ if path.segments.len() > 1 && is_lowercase && !["self", "super"].contains(&name.as_str()) => {
                path.span.unsupported(format!("{name} is no module of this program, and an outside crate"))
            }
            _ => path.span.mistake(format!("cannot find {name} in this scope")),
        }
    }

    /// Returns the path of the first module that passes the test, for a `use` to suggest. The program's own come first.
    fn home(self, has_it: impl Fn(&Scope) -> bool) -> Option<String> {
        let scopes = &self.declarations.scopes;
        let own_first = scopes.indices().skip(self.declarations.library.scope_count).chain(scopes.indices());
        own_first.filter(|&scope| has_it(&scopes[scope])).find_map(|scope| {
            let mut modules: Vec<&str> =
                self.outward(scope).map(|outer| scopes[outer].module.as_deref()).collect::<Option<_>>()?;
            modules.reverse();
            (!modules.iter().any(|module| module.starts_with(HIDDEN)) && scope != PRELUDE).then(|| modules.join("::"))
        })
    }

    pub fn home_of_trait(self, id: TraitId) -> Option<String> {
        self.home(|scope| scope.traits.iter().any(|(known, _)| *known == id))
    }

    /// Returns whether a trait's methods can be called here, because it is declared or imported here or in the prelude.
    pub fn has_trait(self, id: TraitId) -> bool {
        self.visible_scopes().chain([PRELUDE]).any(|scope| self.brings_in(scope, id, scope, &mut Vec::new()))
    }

    /// Returns whether a scope has the trait, in a way that `importer` can see.
    fn brings_in(self, scope: ScopeId, id: TraitId, importer: ScopeId, visited: &mut Vec<ScopeId>) -> bool {
        let declared = &self.declarations.scopes[scope];
        declared.traits.iter().any(|&(known, visibility)| known == id && self.can_see_from(importer, visibility))
            || declared.globs.iter().any(|glob| match glob.resolution {
                Resolution::Module(module)
                    if self.can_see_from(importer, glob.visibility) && !visited.contains(&module) =>
                {
                    visited.push(module);
                    self.brings_in(module, id, importer, visited)
                }
                _ => false,
            })
    }
}

fn primitive(name: &str) -> Option<Resolution> {
    let head = if name == "str" { Some(TyHead::Str) } else { Scalar::named(name).map(TyHead::Scalar) };
    head.map(|head| Resolution::Primitive(head.into()))
}

/// Words the error for a path that was not found. The checker cannot tell one that does not exist from one that its
/// library lacks.
pub fn unknown(path: &Path) -> Error {
    not_known(path.span, &path.text())
}

pub fn not_known(span: Span, what: &str) -> Error {
    span.mistake(format!(
        "Faultline does not know {what}. Either it does not exist, or it is outside the Rust that Faultline checks. \
         {OPEN_A_DUMP}"
    ))
}

pub fn twice(name: &Ident) -> Error {
    name.span.mistake(format!("the name {} is defined more than once", name.text))
}
