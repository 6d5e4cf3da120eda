//! Adds names to their scopes, and resolves each `use`.

use super::names::{HIDDEN, twice, unknown};
use super::resolved::ResolvedProgram;
use crate::ids::ScopeId;
use crate::parse::ast::{Ident, Item, Path};
use crate::types::scopes::{NameBinding, Namespace, Resolution, Visibility};
use faultline_base::Result;
use std::rc::Rc;

/// Declares one of the text's own items. The library can then name it from any of its modules.
pub fn define(
    resolved: &mut ResolvedProgram,
    scope: ScopeId,
    name: &Ident,
    namespace: Namespace,
    mut binding: NameBinding,
) -> Result<()> {
    if resolved.in_library {
        if name.text.starts_with(HIDDEN) {
            binding.visibility = Visibility::Within(ScopeId::ROOT);
        }
        // An item that only the interpreter has must not change what a name means in the rest of the library.
        let items = &mut Rc::make_mut(&mut resolved.declarations.library).items;
        if items.get(&name.text, namespace).is_some_and(|first| first.visibility != binding.visibility) {
            return Err(twice(name));
        }
        items.add(&name.text, namespace, binding.clone());
    }
    add_name(resolved, scope, name, namespace, binding)
}

fn add_name(
    resolved: &mut ResolvedProgram,
    scope: ScopeId,
    name: &Ident,
    namespace: Namespace,
    binding: NameBinding,
) -> Result<()> {
    let scope = Rc::make_mut(&mut resolved.declarations.scopes[scope]);
    if let Resolution::Trait(id) = binding.resolution {
        scope.traits.push((id, binding.visibility));
    }
    if name.text == "_" || scope.names.add(&name.text, namespace, binding) { Ok(()) } else { Err(twice(name)) }
}

/// Resolves a `use`. If it fails, it has added nothing, so it can be tried again once other imports are known.
pub fn add_import(resolved: &mut ResolvedProgram, item: &Item, path: &Path, known_as: Option<&str>) -> Result<()> {
    let scope = resolved.scope_id(item.scope);
    let names = resolved.names(scope);
    let visibility = names.visibility(&item.visibility)?;
    let Some(known_as) = known_as else { return add_glob(resolved, scope, path, visibility) };

    let find = |namespace| match names.follow_binding(path, namespace)? {
        (binding, [_]) => Ok(binding),
        (owner, [_, last]) => match names.variant(&owner.resolution, &last.name, namespace) {
            Some(resolution) => Ok(NameBinding { resolution, ..owner }),
            None => Err(unknown(path)),
        },
        _ => Err(unknown(path)),
    };
    let found = Namespace::BOTH.map(find);
    if let [Err(error), Err(_)] = &found {
        return Err(error.clone());
    }
    if !found.iter().flatten().any(|binding| names.is_as_visible(binding.visibility, visibility)) {
        return Err(path.span.mistake(format!("{} is private, so a use cannot make it public", path.text())));
    }
    let mut bindings = Vec::new();
    for (namespace, binding) in Namespace::BOTH.into_iter().zip(found) {
        let Ok(binding) = binding else { continue };
        let narrower =
            if names.is_as_visible(binding.visibility, visibility) { visibility } else { binding.visibility };
        bindings.push((namespace, NameBinding { visibility: narrower, ..binding }));
    }
    let name = Ident { text: known_as.into(), span: path.span };
    let is_taken =
        |(namespace, _): &(Namespace, _)| resolved.declarations.scopes[scope].names.get(known_as, *namespace).is_some();
    if bindings.iter().any(is_taken) {
        return Err(twice(&name));
    } else if ["self", "super", "crate"].contains(&known_as) {
        return Err(path.span.mistake(format!("use {known_as} needs a name after as")));
    }
    bindings.into_iter().try_for_each(|(namespace, binding)| add_name(resolved, scope, &name, namespace, binding))
}

fn add_glob(resolved: &mut ResolvedProgram, scope: ScopeId, path: &Path, visibility: Visibility) -> Result<()> {
    let (binding, rest) = resolved.names(scope).follow_binding(path, Namespace::Types)?;
    let declarations = &mut resolved.declarations;
    match (&binding.resolution, rest) {
        (&Resolution::Module(module), [_]) if module != scope => {
            declarations.imports_a_whole_module |= module.index() < declarations.library.scope_count;
        }
        (&Resolution::Adt(id), [_]) if declarations.adts[id].is_enum => {}
        _ => return Err(path.span.mistake("only another module or an enum can stand before ::*")),
    }
    Rc::make_mut(&mut declarations.scopes[scope]).globs.push(NameBinding { visibility, ..binding });
    Ok(())
}
