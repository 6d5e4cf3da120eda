//! Adds items to the declarations: first their names, so that any may refer to any other, and then what they say.

use super::names::{self, follow, imported, twice};
use super::scope::{Elision, Lengths, Scope};
use super::signatures::signature;
use crate::base::Result;
use crate::labs::regions::program::limits::MOST_TYPES;
use crate::labs::regions::program::parse::ast::{self, ExprKind, FunctionKind, Item, ItemKind, Literal, Name, Type};
use crate::labs::regions::program::source::Span;
use crate::labs::regions::program::types::declarations::{
    Adt, Bound, Declarations, Definition, Generics, Impl, Trait, Variant,
};
use crate::labs::regions::program::types::properties::summarise;
use crate::labs::regions::program::types::ty::{Head, Ty};
use std::rc::Rc;

const DERIVABLE: [&str; 9] = ["Clone", "Copy", "Debug", "PartialEq", "Eq", "PartialOrd", "Ord", "Hash", "Default"];

/// One of the program's functions, with its text.
pub struct Source<'a> {
    pub id: usize,
    pub tree: &'a ast::Function,
}

pub struct Resolved<'a> {
    pub declarations: Declarations,
    pub lengths: Lengths,
    pub functions: Vec<Source<'a>>,
    /// Where a lifetime has to be written, and is not (E0106), each with whether it is in a return type.
    pub missing_lifetimes: Vec<(Span, bool)>,
    /// The impls that `derive` asks for, by type.
    pub derived: Vec<(usize, Rc<Impl>)>,
    in_library: bool,
}

impl<'a> Resolved<'a> {
    /// With no declarations to start from, the items are the library's.
    pub fn new(items: &'a [Item], library: Option<Declarations>) -> Result<Self> {
        let (in_library, declarations) = (library.is_none(), library.unwrap_or_default());
        let (lengths, functions, missing_lifetimes, derived) = Default::default();
        let mut resolved = Self { declarations, lengths, functions, missing_lifetimes, derived, in_library };
        let first_adt = resolved.declarations.adts.len();
        let ids = resolved.add_names(items)?;
        let stages =
            [Self::add_import, Self::add_alias, Self::add_trait, Self::add_adt, Self::add_function, Self::add_members];
        for stage in stages {
            items.iter().zip(&ids).try_for_each(|(item, &id)| stage(&mut resolved, item, id))?;
        }
        let adts = first_adt..resolved.declarations.adts.len();
        summarise(&mut resolved.declarations, adts);
        resolved.functions.sort_by_key(|function| function.tree.span);
        Ok(resolved)
    }

    fn scope(&self) -> Scope<'_> {
        Scope::new(&self.declarations, &self.lengths, self.in_library)
    }

    fn define(&mut self, name: &Name, item: &Item, definition: Definition) -> Result<()> {
        if !self.in_library {
            return names::add(&mut self.declarations, name, item.scope, definition);
        }
        let items = &mut Rc::make_mut(&mut self.declarations.library).items;
        items.insert(name.text.clone(), (item.module.clone(), definition)).map_or(Ok(()), |_| Err(twice(name)))
    }

    /// Gives each item's place in the list of its kind.
    fn add_names(&mut self, items: &[Item]) -> Result<Vec<usize>> {
        let (mut ids, mut functions) = (Vec::new(), self.declarations.functions.len()..);
        let most_adts = self.declarations.adts.len() + MOST_TYPES;
        for item in items {
            let (name, id, definition): (_, _, fn(usize) -> Definition) = match &item.kind {
                ItemKind::Function(given) => (&given.name, functions.next().unwrap_or_default(), Definition::Function),
                ItemKind::Adt(given) if self.declarations.adts.len() == most_adts => {
                    return Err(given.name.span.too_large(format!("the program has more than {MOST_TYPES} types")));
                }
                ItemKind::Adt(given) => (&given.name, self.outline_adt(given)?, Definition::Adt),
                ItemKind::Trait(given) => (&given.name, self.outline_trait(given)?, Definition::Trait),
                _ => {
                    ids.push(0);
                    continue;
                }
            };
            self.define(name, item, definition(id))?;
            self.lengths.extend(plain_length(item).map(|length| (id, length)));
            ids.push(id);
        }
        Ok(ids)
    }

    fn parameters(&self, given: &ast::Generics) -> Result<Scope<'_>> {
        let mut scope = self.scope();
        scope.add_parameters(given).map(|()| scope)
    }

    fn outline_adt(&mut self, given: &ast::Adt) -> Result<usize> {
        let variant =
            |given: &ast::Variant| Variant { name: given.name.text.clone(), shape: given.shape, fields: Vec::new() };
        let is_marked = |mark| given.marks.iter().any(|known| known == mark);
        self.declarations.adts.push(Rc::new(Adt {
            name: given.name.text.clone(),
            span: given.name.span,
            is_enum: given.is_enum,
            generics: self.parameters(&given.generics)?.generics,
            variants: given.variants.iter().map(variant).collect(),
            is_opaque: self.in_library && !given.is_enum && !is_marked("open"),
            is_on_heap: is_marked("heap"),
            is_cell: is_marked("cell"),
            ..Adt::default()
        }));
        Ok(self.declarations.adts.len() - 1)
    }

    fn outline_trait(&mut self, given: &ast::Trait) -> Result<usize> {
        let mut scope = self.parameters(&given.generics)?;
        let defaults =
            given.generics.types.iter().map(|(_, default)| default.as_ref().map(|ty| scope.ty(ty)).transpose());
        let (defaults, name) = (defaults.collect::<Result<_>>()?, given.name.text.clone());
        let declared = Trait { name, generics: scope.generics, defaults, types: given.types.clone() };
        self.declarations.traits.push(Rc::new(declared));
        self.declarations.impls.push(Rc::default());
        Ok(self.declarations.traits.len() - 1)
    }

    fn add_import(&mut self, item: &'a Item, _: usize) -> Result<()> {
        let ItemKind::Use(path, known_as) = &item.kind else { return Ok(()) };
        for (text, definition) in imported(&self.declarations, path, known_as.as_deref(), self.in_library)? {
            if self.in_library {
                Rc::make_mut(&mut self.declarations.library).prelude.insert(text, definition);
            } else {
                // What a `*` brings in gives way to a name that is there already.
                let added = self.define(&Name { text, span: path.span }, item, definition);
                known_as.as_ref().map_or(Ok(()), |_| added)?;
            }
        }
        Ok(())
    }

    fn add_alias(&mut self, item: &'a Item, _: usize) -> Result<()> {
        let ItemKind::Alias(name, given) = &item.kind else { return Ok(()) };
        let mut scope = self.scope();
        let ty = scope.ty(given)?;
        if !scope.missing.is_empty() {
            return Err(name.span.unsupported("a type alias that leaves out a lifetime"));
        }
        self.define(name, item, Definition::Alias(ty))
    }

    fn add_trait(&mut self, item: &'a Item, id: usize) -> Result<()> {
        let ItemKind::Trait(given) = &item.kind else { return Ok(()) };
        let mut scope = self.parameters(&given.generics)?;
        scope.add_bounds(&given.generics)?;
        let generics = scope.generics;
        Rc::make_mut(&mut self.declarations.traits[id]).generics = generics;
        Ok(())
    }

    fn add_adt(&mut self, item: &'a Item, id: usize) -> Result<()> {
        let ItemKind::Adt(given) = &item.kind else { return Ok(()) };
        let mut scope = self.parameters(&given.generics)?;
        let own = Ty::new(Head::Adt(id), scope.generics.own_regions(), scope.generics.own_types());
        scope.owner = Some(own.clone());
        scope.add_bounds(&given.generics)?;
        let mut adt = Adt::clone(&self.declarations.adts[id]);
        for (variant, given) in adt.variants.iter_mut().zip(&given.variants) {
            variant.fields =
                given.fields.iter().map(|(name, ty)| Ok((name.clone(), scope.ty(ty)?))).collect::<Result<_>>()?;
        }
        let Scope { generics, mut missing, .. } = scope;
        missing.dedup();
        adt.is_flawed = !missing.is_empty();
        self.missing_lifetimes.extend(missing.into_iter().map(|span| (span, false)));
        for path in &given.derives {
            let derived = Rc::new(self.derive(path, &own, &generics, given.is_enum)?);
            self.derived.push((id, derived.clone()));
            Rc::make_mut(&mut self.declarations.impls[derived.header.of_trait]).push(derived);
        }
        self.declarations.adts[id] = Rc::new(Adt { generics, ..adt });
        Ok(())
    }

    fn derive(&self, path: &ast::Path, own: &Ty, generics: &Generics, is_enum: bool) -> Result<Impl> {
        let name = path.text();
        if !DERIVABLE.contains(&name.as_str()) || (is_enum && name == "Default") {
            return Err(path.span.unsupported(format!("derive({name})")));
        }
        let (mut scope, mut generics) = (self.scope(), generics.clone());
        for parameter in generics.own_types() {
            generics.bounds.push(scope.bound(parameter, path)?);
        }
        Ok(Impl { generics, header: scope.bound(own.clone(), path)? })
    }

    fn add_function(&mut self, item: &'a Item, _: usize) -> Result<()> {
        match &item.kind {
            ItemKind::Function(given) if given.has_self => {
                Err(given.span.mistake("only a function in an impl has self"))
            }
            ItemKind::Function(given) => self.add_signature(given, &Owner::default()).map(drop),
            _ => Ok(()),
        }
    }

    fn add_signature(&mut self, tree: &'a ast::Function, owner: &Owner) -> Result<usize> {
        let Owner { generics, ty, own_trait } = owner.clone();
        let (function, missing) = signature(Scope { generics, owner: ty, own_trait, ..self.scope() }, tree)?;
        let id = self.declarations.functions.len();
        self.missing_lifetimes.extend(missing.map(|span| (span, true)));
        self.declarations.functions.push(Rc::new(function));
        self.functions.push(Source { id, tree });
        Ok(id)
    }

    fn add_members(&mut self, item: &'a Item, id: usize) -> Result<()> {
        match &item.kind {
            ItemKind::Trait(given) => {
                let mut generics = self.declarations.traits[id].generics.clone();
                let own_trait = Bound::new(id, generics.own_types());
                generics.bounds = vec![own_trait.clone()];
                self.add_methods(
                    &given.functions,
                    &Owner { generics, ty: Some(own_trait.args[0].clone()), own_trait: Some(own_trait) },
                )
            }
            ItemKind::Impl(given) => self.family(given).into_iter().try_for_each(|member| self.add_impl(given, member)),
            _ => Ok(()),
        }
    }

    /// In the library, an impl for an alias of a tuple is one for each type in the tuple.
    fn family(&self, given: &ast::Impl) -> Vec<Option<Ty>> {
        let alias = match &given.owner {
            Type::Path(path) if self.in_library => follow(&self.declarations, path, true).ok(),
            _ => None,
        };
        match alias {
            Some((Definition::Alias(ty), _)) if ty.head == Head::Tuple => ty.args.iter().cloned().map(Some).collect(),
            _ => vec![None],
        }
    }

    fn add_impl(&mut self, given: &'a ast::Impl, member: Option<Ty>) -> Result<()> {
        let mut scope = self.parameters(&given.generics)?;
        scope.elision = Elision::Fresh;
        let ty = member.map_or_else(|| scope.ty(&given.owner), Ok)?;
        let hides_a_lifetime = |path: &ast::Path| path.segments.iter().all(|segment| segment.lifetimes.is_empty());
        if !ty.regions.is_empty() && matches!(&given.owner, Type::Path(path) if hides_a_lifetime(path)) {
            return Err(given.span.mistake("an impl must name its type's lifetime, as in impl<'a> Name<'a>"));
        }
        scope.owner = Some(ty.clone());
        scope.add_bounds(&given.generics)?;
        let mut header = given.of_trait.as_ref().map(|path| scope.bound(ty.clone(), path)).transpose()?;
        if let Some(header) = &mut header {
            for (name, value) in &given.types {
                let index = self.declarations.traits[header.of_trait].types.iter().position(|known| known == name);
                header
                    .bindings
                    .push((index.ok_or_else(|| given.span.mistake(format!("no type {name}")))?, scope.ty(value)?));
            }
        }
        let owner = Owner { generics: scope.generics, ty: Some(ty.clone()), own_trait: None };
        if !self.in_library {
            self.check_owner(given, &ty, &owner.generics)?;
        }
        match header {
            None => self.add_methods(&given.functions, &owner),
            Some(header) => {
                if let (Head::Adt(id), true) = (ty.head, header.of_trait == self.declarations.known("Drop")) {
                    self.add_destructor(given, id, &owner)?;
                } else if !self.in_library {
                    return Err(given.span.unsupported("an impl of this trait"));
                }
                Rc::make_mut(&mut self.declarations.impls[header.of_trait])
                    .push(Rc::new(Impl { generics: owner.generics, header }));
                Ok(())
            }
        }
    }

    fn check_owner(&self, given: &ast::Impl, ty: &Ty, generics: &Generics) -> Result<()> {
        let is_from_library = |adt: &Adt| matches!(self.declarations.library.items.get(&adt.name), Some((_, Definition::Adt(id))) if ty.head == Head::Adt(*id));
        if self.declarations.adt_of(ty).is_none_or(is_from_library) {
            return Err(given.span.mistake("an impl must be for a struct or an enum of this program"));
        }
        let is_unused = |parameter: &Ty| !ty.any(&mut |part| part == parameter);
        if generics.own_types().iter().any(is_unused) {
            return Err(given.span.mistake("this impl declares a type parameter that its type does not use"));
        }
        Ok(())
    }

    /// Its `drop` is checked like any function, but no call can name it.
    fn add_destructor(&mut self, given: &'a ast::Impl, id: usize, owner: &Owner) -> Result<()> {
        let had_one = std::mem::replace(&mut Rc::make_mut(&mut self.declarations.adts[id]).has_destructor, true);
        if self.in_library {
            return Ok(());
        }
        let (generics, declared) = (&owner.generics, &self.declarations.adts[id].generics);
        let is_for_all = owner.ty == Some(Ty::new(Head::Adt(id), generics.own_regions(), generics.own_types()));
        let asks = |generics: &Generics| (generics.bounds.len(), generics.outlives.len(), generics.type_outlives.len());
        if had_one || !is_for_all || asks(generics) != asks(declared) {
            return Err(given.span.mistake("a type can have one impl Drop, with the type's own parameters and bounds"));
        }
        let wrong = || given.span.mistake("an impl Drop holds exactly fn drop(&mut self)");
        let [only] = &given.functions[..] else { return Err(wrong()) };
        let id = self.add_signature(only, owner)?;
        let function = &self.declarations.functions[id];
        let takes_self =
            function.has_self && matches!(&function.inputs[..], [own] if own.head == Head::Reference(true));
        let is_plain = only.generics.types.is_empty() && function.generics.regions.len() == generics.regions.len() + 1;
        if function.name == "drop" && takes_self && is_plain && function.output.is_unit() {
            Ok(())
        } else {
            Err(wrong())
        }
    }

    fn add_methods(&mut self, functions: &'a [ast::Function], owner: &Owner) -> Result<()> {
        for tree in functions {
            let id = self.add_signature(tree, owner)?;
            let Declarations { library, methods, functions, .. } = &mut self.declarations;
            let methods = if self.in_library { &mut Rc::make_mut(library).methods } else { methods };
            let namesakes = methods.entry(tree.name.text.clone()).or_default();
            let clashes = |other: &usize| {
                functions[*other].owner.as_ref().zip(owner.ty.as_ref()).is_some_and(|(a, b)| may_be_same(a, b))
            };
            if !self.in_library && namesakes.iter().any(clashes) {
                return Err(twice(&tree.name));
            }
            namesakes.push(id);
        }
        Ok(())
    }
}

/// The impl or the trait that a function is in.
#[derive(Clone, Default)]
struct Owner {
    generics: Generics,
    ty: Option<Ty>,
    own_trait: Option<Bound>,
}

fn may_be_same(one: &Ty, other: &Ty) -> bool {
    [one, other].iter().any(|ty| matches!(ty.head, Head::Parameter(_)))
        || (one.head == other.head && one.args.iter().zip(&other.args).all(|(one, other)| may_be_same(one, other)))
}

/// The value of `const N: usize = 5;`.
fn plain_length(item: &Item) -> Option<u64> {
    let ItemKind::Function(ast::Function { kind: FunctionKind::Constant, output: Type::Path(ty), body, .. }) =
        &item.kind
    else {
        return None;
    };
    match body.kind {
        ExprKind::Literal(Literal::Integer(value, _)) if ty.word() == Some("usize") => value.try_into().ok(),
        _ => None,
    }
}
