//! What a name or a path stands for.

use crate::ids::AdtId;
use crate::parse::ast::{Ident, Path, PathSegment};
use crate::source::{OPEN_A_DUMP, Span};
use crate::types::declarations::{DeclarationTable, Resolution};
use crate::types::ty::{Scalar, TyHead};
use faultline_base::{Error, Result};

/// The names that need no `use` in Rust, and that `prelude.txt` does not declare.
const REST_OF_THE_PRELUDE: &str = "AsMut AsyncFn AsyncFnMut AsyncFnOnce ExactSizeIterator Fn FnMut FnOnce Future \
    IntoFuture Send Sync TryFrom TryInto Unpin align_of align_of_val size_of size_of_val";

/// Looks up a name in the innermost block around `at` that declares it, or else in the prelude.
pub fn lookup(declarations: &DeclarationTable, name: &str, at: Span) -> Option<Resolution> {
    let known = declarations.names.get(name).into_iter().flatten().filter(|(scope, _)| scope.contains(at));
    let own = known.max_by_key(|(scope, _)| scope.start).map(|(_, resolution)| resolution);
    own.or_else(|| declarations.library.prelude.get(name)).cloned().or_else(|| match name {
        "std" | "core" => Some(Resolution::Module("std".into())),
        "crate" => Some(Resolution::Module(name.into())),
        "str" => Some(Resolution::Alias(TyHead::Str.into())),
        _ => Scalar::named(name).map(|scalar| Resolution::Alias(scalar.into())),
    })
}

/// Follows a path through modules. Returns the item that it reaches, and the segments from that item's name on.
pub fn follow<'p>(
    declarations: &DeclarationTable,
    path: &'p Path,
    in_library: bool,
) -> Result<(Resolution, &'p [PathSegment])> {
    let library = &declarations.library;
    let mut rest = &path.segments[..];
    let first = &rest.first().ok_or_else(|| unknown(path))?.name;
    let own = library.items.get(first).filter(|_| in_library || path.is_generated).map(|(_, found)| found.clone());
    let at = if path.is_generated { Span::default() } else { path.span };
    let prelude = library.prelude.get(first).filter(|_| path.is_generated).cloned();
    let mut found = own.or(prelude).or_else(|| lookup(declarations, first, at));
    while let (Some(Resolution::Module(module)), [_, next, ..]) = (&found, rest) {
        found = match module.as_str() {
            "crate" => lookup(declarations, &next.name, Span::default()),
            // `std::f64` is the only module with another module in it.
            "std" if next.name == "f64" => Some(Resolution::Module("f64".into())),
            "f64" | "std" if next.name == "consts" => (module == "f64").then(|| Resolution::Module(next.name.clone())),
            "std" => library
                .items
                .values()
                .any(|(home, _)| *home == next.name && home != "hidden")
                .then(|| Resolution::Module(next.name.clone())),
            _ => library.items.get(&next.name).filter(|(home, _)| home == module).map(|(_, found)| found.clone()),
        };
        rest = &rest[1..];
    }
    found.map(|found| (found, rest)).ok_or_else(|| missing(declarations, path))
}

fn missing(declarations: &DeclarationTable, path: &Path) -> Error {
    let name = &path.segments[0].name;
    match declarations.library.items.get(name).filter(|(module, _)| module != "hidden") {
        Some((module, _)) => path.span.mistake(format!("{name} is not known here; add “use std::{module}::{name};”")),
        None if path.segments.len() == 1 && !may_be_in_scope(declarations, name) => {
            path.span.mistake(format!("cannot find {name} in this scope"))
        }
        None => unknown(path),
    }
}

/// Returns whether rustc may know the name, though our prelude lacks it.
fn may_be_in_scope(declarations: &DeclarationTable, name: &str) -> bool {
    declarations.imports_a_whole_module || REST_OF_THE_PRELUDE.split(' ').any(|known| known == name)
}

/// Words the error for a path that was not found. The checker cannot tell one that does not exist from one that its
/// prelude lacks.
pub fn unknown(path: &Path) -> Error {
    not_known(path.span, &path.text())
}

pub fn not_known(span: Span, what: &str) -> Error {
    span.mistake(format!(
        "Faultline does not know {what}. Either it does not exist, or it is outside the Rust that Faultline checks. \
         {OPEN_A_DUMP}"
    ))
}

pub fn add(declarations: &mut DeclarationTable, name: &Ident, scope: Span, resolution: Resolution) -> Result<()> {
    let known = declarations.names.entry(name.text.clone()).or_default();
    if let Some((_, other)) = known.iter().find(|(other, _)| *other == scope) {
        // Rust keeps the names of types and modules apart from those of values, and we do not.
        let is_value =
            |resolution: &Resolution| matches!(resolution, Resolution::Function(_) | Resolution::Variant(..));
        return Err(if is_value(other) == is_value(&resolution) {
            twice(name)
        } else {
            name.span.unsupported(format!("using the name {} both for a value and for a type or a module", name.text))
        });
    }
    known.push((scope, resolution));
    Ok(())
}

pub fn twice(name: &Ident) -> Error {
    name.span.mistake(format!("the name {} is defined more than once", name.text))
}

/// Returns the names that a `use` brings into scope. `name` is None for a glob import.
pub fn imported(
    declarations: &DeclarationTable,
    path: &Path,
    name: Option<&str>,
    in_library: bool,
) -> Result<Vec<(String, Resolution)>> {
    let (found, rest) = follow(declarations, path, in_library)?;
    let variants = |id: AdtId| {
        let variants = declarations.adts[id].variants.iter_enumerated();
        variants.map(move |(index, variant)| (variant.name.clone(), Resolution::Variant(id, index)))
    };
    let is_enum = |id: AdtId| declarations.adts[id].is_enum;
    match (found, rest, name) {
        (found, [_], Some(name)) => Ok(vec![(name.into(), found)]),
        (Resolution::Adt(id), [_], None) if is_enum(id) => Ok(variants(id).collect()),
        (Resolution::Adt(id), [_, last], Some(name)) if is_enum(id) => {
            let (_, variant) = variants(id).find(|(known, _)| *known == last.name).ok_or_else(|| unknown(path))?;
            Ok(vec![(name.into(), variant)])
        }
        (Resolution::Module(module), [_], None) if module != "std" && module != "crate" => {
            let items = declarations.library.items.iter().filter(|(_, (home, _))| *home == module);
            Ok(items.map(|(name, (_, found))| (name.clone(), found.clone())).collect())
        }
        _ => Err(unknown(path)),
    }
}
