//! What a name or a path stands for.

use crate::parse::ast::{Name, Path, Segment};
use crate::source::{OPEN_A_DUMP, Span};
use crate::types::declarations::{Declarations, Definition};
use crate::types::ty::{Head, Scalar};
use faultline_base::{Error, Result};

/// The names that need no `use` in Rust, and that `prelude.txt` does not declare.
const REST_OF_THE_PRELUDE: &str = "AsMut AsyncFn AsyncFnMut AsyncFnOnce ExactSizeIterator Fn FnMut FnOnce Future \
    IntoFuture Send Sync TryFrom TryInto Unpin align_of align_of_val size_of size_of_val";

/// The name in the innermost block around `at`, or else in the prelude.
pub fn lookup(declarations: &Declarations, name: &str, at: Span) -> Option<Definition> {
    let known = declarations.names.get(name).into_iter().flatten().filter(|(scope, _)| scope.contains(at));
    let own = known.max_by_key(|(scope, _)| scope.start).map(|(_, definition)| definition);
    own.or_else(|| declarations.library.prelude.get(name)).cloned().or_else(|| match name {
        "std" | "core" => Some(Definition::Module("std".into())),
        "crate" => Some(Definition::Module(name.into())),
        "str" => Some(Definition::Alias(Head::Str.into())),
        _ => Scalar::named(name).map(|scalar| Definition::Alias(scalar.into())),
    })
}

/// Follows a path through modules. Gives what it finds, and the segments from that one on.
pub fn follow<'p>(
    declarations: &Declarations,
    path: &'p Path,
    in_library: bool,
) -> Result<(Definition, &'p [Segment])> {
    let (library, mut rest) = (&declarations.library, &path.segments[..]);
    let first = &rest.first().ok_or_else(|| unknown(path))?.name;
    let own = library.items.get(first).filter(|_| in_library || path.is_generated).map(|(_, found)| found.clone());
    let at = if path.is_generated { Span::default() } else { path.span };
    let prelude = library.prelude.get(first).filter(|_| path.is_generated).cloned();
    let mut found = own.or(prelude).or_else(|| lookup(declarations, first, at));
    while let (Some(Definition::Module(module)), [_, next, ..]) = (&found, rest) {
        found = match module.as_str() {
            "crate" => lookup(declarations, &next.name, Span::default()),
            // The one module that has another in it.
            "std" if next.name == "f64" => Some(Definition::Module("f64".into())),
            "f64" | "std" if next.name == "consts" => (module == "f64").then(|| Definition::Module(next.name.clone())),
            "std" => library
                .items
                .values()
                .any(|(home, _)| *home == next.name && home != "hidden")
                .then(|| Definition::Module(next.name.clone())),
            _ => library.items.get(&next.name).filter(|(home, _)| home == module).map(|(_, found)| found.clone()),
        };
        rest = &rest[1..];
    }
    found.map(|found| (found, rest)).ok_or_else(|| missing(declarations, path))
}

fn missing(declarations: &Declarations, path: &Path) -> Error {
    let name = &path.segments[0].name;
    match declarations.library.items.get(name).filter(|(module, _)| module != "hidden") {
        Some((module, _)) => path.span.mistake(format!("{name} is not known here; add “use std::{module}::{name};”")),
        None if path.segments.len() == 1 && !may_be_in_scope(declarations, name) => {
            path.span.mistake(format!("cannot find {name} in this scope"))
        }
        None => unknown(path),
    }
}

/// Whether rustc may know the name, though our prelude lacks it.
fn may_be_in_scope(declarations: &Declarations, name: &str) -> bool {
    declarations.imports_a_whole_module || REST_OF_THE_PRELUDE.split(' ').any(|known| known == name)
}

/// We cannot tell a name that does not exist from one that our prelude lacks.
pub fn unknown(path: &Path) -> Error {
    not_known(path.span, &path.text())
}

pub fn not_known(span: Span, what: &str) -> Error {
    span.mistake(format!(
        "Faultline does not know {what}. Either it does not exist, or it is outside the Rust that Faultline checks. \
         {OPEN_A_DUMP}"
    ))
}

pub fn add(declarations: &mut Declarations, name: &Name, scope: Span, definition: Definition) -> Result<()> {
    let known = declarations.names.entry(name.text.clone()).or_default();
    if let Some((_, other)) = known.iter().find(|(other, _)| *other == scope) {
        // Rust keeps the names of types and modules apart from those of values, and we do not.
        let is_value =
            |definition: &Definition| matches!(definition, Definition::Function(_) | Definition::Variant(..));
        return Err(if is_value(other) == is_value(&definition) {
            twice(name)
        } else {
            name.span.unsupported(format!("using the name {} both for a value and for a type or a module", name.text))
        });
    }
    known.push((scope, definition));
    Ok(())
}

pub fn twice(name: &Name) -> Error {
    name.span.mistake(format!("the name {} is defined more than once", name.text))
}

/// What a `use` brings in, by name.
pub fn imported(
    declarations: &Declarations,
    path: &Path,
    name: Option<&str>,
    in_library: bool,
) -> Result<Vec<(String, Definition)>> {
    let (found, rest) = follow(declarations, path, in_library)?;
    let variants = |id: usize| {
        let variants = declarations.adts[id].variants.iter().enumerate();
        variants.map(move |(index, variant)| (variant.name.clone(), Definition::Variant(id, index)))
    };
    let is_enum = |id: usize| declarations.adts[id].is_enum;
    match (found, rest, name) {
        (found, [_], Some(name)) => Ok(vec![(name.into(), found)]),
        (Definition::Adt(id), [_], None) if is_enum(id) => Ok(variants(id).collect()),
        (Definition::Adt(id), [_, last], Some(name)) if is_enum(id) => {
            let (_, variant) = variants(id).find(|(known, _)| *known == last.name).ok_or_else(|| unknown(path))?;
            Ok(vec![(name.into(), variant)])
        }
        (Definition::Module(module), [_], None) if module != "std" && module != "crate" => {
            let items = declarations.library.items.iter().filter(|(_, (home, _))| *home == module);
            Ok(items.map(|(name, (_, found))| (name.clone(), found.clone())).collect())
        }
        _ => Err(unknown(path)),
    }
}
