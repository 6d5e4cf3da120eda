//! Collects the functions, types and other items into one flat list.

use super::ast::{
    Adt, ExprKind, Function, FunctionKind, Generics, Ident, Impl, Item, ItemKind, Path, PatternKind, Trait, TypeExpr,
    Variant, VariantShape,
};
use super::expressions::ExprConverter;
use super::spans::{lifetime, name, span_of};
use super::{attributes, patterns, types};
use crate::source::Span;
use faultline_base::Result;
use proc_macro2::TokenTree;

const NO_PUB: &str = "pub is not allowed in a variant, or in an impl of a trait";

pub struct ItemCollector {
    items: Vec<Item>,
    converter: ExprConverter,
    /// Whether the text is the library, which may also declare traits and modules.
    is_library: bool,
    module: String,
}

impl ItemCollector {
    pub fn new(is_library: bool, near: Span) -> Self {
        let converter = ExprConverter { inner_items: Vec::new(), near, jumps: 0, depth: 0 };
        Self { items: Vec::new(), converter, is_library, module: String::new() }
    }

    pub fn of_file(mut self, items: Vec<syn::Item>) -> Result<Vec<Item>> {
        for item in items {
            self.add(item, Span::EVERYWHERE)?;
        }
        Ok(self.items)
    }

    /// Makes the statements the body of a `main`.
    pub fn of_statements(mut self, statements: Vec<syn::Stmt>, span: Span) -> Result<Vec<Item>> {
        let main = Function {
            name: Ident { text: "main".into(), span },
            kind: FunctionKind::Function,
            generics: Generics::default(),
            has_self: false,
            parameters: Vec::new(),
            output: TypeExpr::Tuple(Vec::new()),
            body: self.converter.statements(statements, None, span)?,
            span,
        };
        self.push(ItemKind::Function(main), Span::EVERYWHERE)?;
        Ok(self.items)
    }

    /// Adds an item, and then the items that were found inside it.
    fn push(&mut self, kind: ItemKind, scope: Span) -> Result<()> {
        self.items.push(Item { kind, scope, module: self.module.clone() });
        for (item, block) in std::mem::take(&mut self.converter.inner_items) {
            self.add(item, block)?;
        }
        Ok(())
    }

    fn add(&mut self, item: syn::Item, scope: Span) -> Result<()> {
        let kind = match item {
            syn::Item::Fn(given) => ItemKind::Function(self.function(&given.attrs, &given.sig, Some(*given.block))?),
            syn::Item::Const(given) => {
                ItemKind::Function(self.constant(&given.attrs, &given.ident, &given.ty, *given.expr)?)
            }
            syn::Item::Static(given) if matches!(given.mutability, syn::StaticMutability::None) => {
                let constant = self.constant(&given.attrs, &given.ident, &given.ty, *given.expr)?;
                ItemKind::Function(Function { kind: FunctionKind::Static, ..constant })
            }
            syn::Item::Struct(given) => {
                let variants = vec![variant(&given.ident, &given.fields)?];
                ItemKind::Adt(self.adt(&given.attrs, &given.ident, &given.generics, variants)?)
            }
            syn::Item::Enum(given) if !given.variants.is_empty() => {
                if has_public_variant(&given) {
                    return Err(name(&given.ident).span.mistake(NO_PUB));
                }
                let variants = given.variants.iter().map(enum_variant).collect::<Result<_>>()?;
                ItemKind::Adt(Adt { is_enum: true, ..self.adt(&given.attrs, &given.ident, &given.generics, variants)? })
            }
            syn::Item::Impl(given) => ItemKind::Impl(self.implementation(given)?),
            syn::Item::Type(given) if given.generics.params.is_empty() => {
                attributes::check(&given.attrs)?;
                ItemKind::Alias(name(&given.ident), types::ty(&given.ty, span_of(given.ident.span()))?)
            }
            syn::Item::Use(given) => {
                attributes::check(&given.attrs)?;
                let start = Path { segments: Vec::new(), is_generated: false, span: span_of(given.use_token.span) };
                return self.import(&given.tree, start, scope);
            }
            syn::Item::Trait(given) if self.is_library => ItemKind::Trait(self.declared_trait(given)?),
            syn::Item::Mod(given) if self.is_library => {
                self.module = given.ident.to_string();
                for item in given.content.map(|(_, items)| items).unwrap_or_default() {
                    self.add(item, scope)?;
                }
                return Ok(());
            }
            other => {
                let (word, construct) = beyond_the_subset(&other);
                return Err(word.map_or(self.converter.near, span_of).unsupported(construct));
            }
        };
        self.push(kind, scope)
    }

    fn function(
        &mut self,
        marks: &[syn::Attribute],
        given: &syn::Signature,
        body: Option<syn::Block>,
    ) -> Result<Function> {
        attributes::check_on_function(marks)?;
        let span = span_of(given.fn_token.span);
        let qualifiers = [
            (given.asyncness.is_some(), "an async function"),
            (given.constness.is_some(), "a const function"),
            (!matches!(given.safety, syn::Safety::Default), "an unsafe function"),
            (given.abi.is_some() || given.variadic.is_some(), "an extern function"),
        ];
        if let Some((_, construct)) = qualifiers.iter().find(|(is_given, _)| *is_given) {
            return Err(span.unsupported(construct));
        }
        let generics = types::generics(&given.generics, span, self.is_library)?;
        let parameter = |parameter: &syn::FnArg| match parameter {
            syn::FnArg::Typed(typed) => Ok((patterns::pattern(&typed.pat, span)?, types::ty(&typed.ty, span)?)),
            syn::FnArg::Receiver(given) => {
                let span = span_of(given.self_token.span);
                Ok((PatternKind::variable("self", given.mutability.is_some()).at(span), receiver_type(given, span)?))
            }
        };
        let parameters = given.inputs.iter().map(parameter).collect::<Result<_>>()?;
        let output = match &given.output {
            syn::ReturnType::Default => TypeExpr::Tuple(Vec::new()),
            syn::ReturnType::Type(_, output) if matches!(**output, syn::Type::Never(_)) => TypeExpr::Never,
            syn::ReturnType::Type(_, output) => types::ty(output, span)?,
        };
        self.converter.near = span;
        let body = body.map_or(Ok(ExprKind::Tuple(Vec::new()).at(span)), |body| self.converter.block(body, None))?;
        let has_self = matches!(given.inputs.first(), Some(syn::FnArg::Receiver(_)));
        let kind = FunctionKind::Function;
        Ok(Function {
            name: name(&given.ident),
            kind,
            generics,
            has_self,
            parameters,
            output,
            span: span.to(body.span),
            body,
        })
    }

    fn constant(
        &mut self,
        marks: &[syn::Attribute],
        word: &syn::Ident,
        ty: &syn::Type,
        value: syn::Expr,
    ) -> Result<Function> {
        attributes::check(marks)?;
        let name = name(word);
        let body = self.converter.expr(value)?;
        let span = name.span.to(body.span);
        let kind = FunctionKind::Constant;
        let generics = Generics::default();
        Ok(Function {
            name,
            kind,
            generics,
            has_self: false,
            parameters: Vec::new(),
            output: types::ty(ty, span)?,
            body,
            span,
        })
    }

    fn adt(
        &self,
        marks: &[syn::Attribute],
        word: &syn::Ident,
        generics: &syn::Generics,
        variants: Vec<Variant>,
    ) -> Result<Adt> {
        let (derives, marks) = attributes::of_adt(marks, self.is_library)?;
        let name = name(word);
        let generics = types::generics(generics, name.span, self.is_library)?;
        Ok(Adt { name, is_enum: false, generics, variants, derives, marks })
    }

    fn implementation(&mut self, given: syn::ItemImpl) -> Result<Impl> {
        attributes::check(&given.attrs)?;
        let span = span_of(given.impl_token.span);
        let of_trait = given.trait_.as_ref().map(|(path, _)| types::path(path, span)).transpose()?;
        let is_foreign = |path: &&Path| !self.is_library && path.segments.last().is_none_or(|last| last.name != "Drop");
        if let Some(path) = of_trait.as_ref().filter(is_foreign) {
            return Err(span.unsupported(format!("an impl of the trait {}", path.text())));
        } else if given.unsafety.is_some() || given.modifiers.polarity.is_some() {
            return Err(span.unsupported("this kind of impl"));
        }
        let generics = types::generics(&given.generics, span, self.is_library)?;
        let owner = types::ty(&given.self_ty, span)?;
        let mut types = Vec::new();
        let mut functions = Vec::new();
        for item in given.items {
            match item {
                syn::ImplItem::Fn(given) if of_trait.is_some() && is_public(&given.vis) => {
                    return Err(span.mistake(NO_PUB));
                }
                syn::ImplItem::Fn(given) => {
                    functions.push(self.function(&given.attrs, &given.sig, Some(given.block))?)
                }
                syn::ImplItem::Const(given) => {
                    functions.push(self.constant(&given.attrs, &given.ident, &given.ty, given.expr)?);
                }
                syn::ImplItem::Type(given) if self.is_library => {
                    types.push((given.ident.to_string(), types::ty(&given.ty, span)?));
                }
                _ => return Err(span.unsupported("an impl with more than functions and constants")),
            }
        }
        Ok(Impl { generics, of_trait, owner, types, functions, span })
    }

    fn declared_trait(&mut self, given: syn::ItemTrait) -> Result<Trait> {
        let name = name(&given.ident);
        let mut generics = types::generics(&given.generics, name.span, true)?;
        generics.types.insert(0, (Ident { text: "Self".into(), span: name.span }, None));
        types::add_bounds(&mut generics, &TypeExpr::Path(Path::of("Self", name.span)), &given.supertraits, name.span)?;
        let mut types = Vec::new();
        let mut functions = Vec::new();
        for item in given.items {
            match item {
                syn::TraitItem::Type(given) => types.push(given.ident.to_string()),
                syn::TraitItem::Fn(given) => functions.push(self.function(&[], &given.sig, None)?),
                _ => return Err(name.span.unsupported("this item of a trait")),
            }
        }
        let is_complete = given.attrs.iter().any(|attribute| attribute.path().is_ident("complete"));
        Ok(Trait { name, generics, is_complete, types, functions })
    }

    fn import(&mut self, tree: &syn::UseTree, mut path: Path, scope: Span) -> Result<()> {
        let mut extend = |word: &syn::Ident| {
            if word != "self" || path.segments.is_empty() {
                path.segments.extend(Path::of(&name(word).text, path.span).segments);
            }
            path.segments.last().map(|last| last.name.clone())
        };
        let known_as = match tree {
            syn::UseTree::Path(given) => {
                extend(&given.ident);
                return self.import(&given.tree, path, scope);
            }
            syn::UseTree::Group(given) => {
                return given.items.iter().try_for_each(|tree| self.import(tree, path.clone(), scope));
            }
            syn::UseTree::Name(given) => extend(&given.ident),
            syn::UseTree::Rename(given) => extend(&given.ident).map(|_| name(&given.rename).text),
            syn::UseTree::Glob(_) => None,
        };
        self.push(ItemKind::Use(path, known_as), scope)
    }
}

fn receiver_type(given: &syn::Receiver, span: Span) -> Result<TypeExpr> {
    let own = TypeExpr::Path(Path::of("Self", span));
    match &given.kind {
        syn::ReceiverKind::Value => Ok(own),
        syn::ReceiverKind::Reference(_, named, mutable) => {
            let lifetime = named.as_ref().map(lifetime);
            let is_mutable = mutable.is_some();
            Ok(TypeExpr::Reference { lifetime, is_mutable, target: Box::new(own), span })
        }
        syn::ReceiverKind::Typed(_, ty) => types::ty(ty, span),
        _ => Err(span.unsupported("this kind of self")),
    }
}

fn is_public(visibility: &syn::Visibility) -> bool {
    !matches!(visibility, syn::Visibility::Inherited)
}

/// `syn` accepts a `pub` before a variant and then discards it, so this looks for one in the enum's tokens.
fn has_public_variant(given: &syn::ItemEnum) -> bool {
    let text = given.brace_token.span.join().source_text().unwrap_or_default();
    let braces = syn::parse_str::<proc_macro2::Group>(&text);
    braces.is_ok_and(|braces| {
        braces.stream().into_iter().any(|token| matches!(token, TokenTree::Ident(word) if word == "pub"))
    })
}

fn enum_variant(given: &syn::Variant) -> Result<Variant> {
    attributes::check(&given.attrs)?;
    match &given.discriminant {
        _ if given.fields.iter().any(|field| is_public(&field.vis)) => Err(name(&given.ident).span.mistake(NO_PUB)),
        Some((sign, _)) => Err(span_of(sign.span).unsupported("a variant with a number of its own")),
        None => variant(&given.ident, &given.fields),
    }
}

fn variant(word: &syn::Ident, given: &syn::Fields) -> Result<Variant> {
    let shape = match given {
        syn::Fields::Named(_) => VariantShape::Named,
        syn::Fields::Unnamed(_) => VariantShape::Numbered,
        syn::Fields::Unit => VariantShape::Unit,
    };
    let field = |(index, field): (usize, &syn::Field)| {
        attributes::check(&field.attrs)?;
        let own = field.ident.as_ref().map_or_else(|| Ident { text: index.to_string(), ..name(word) }, name);
        match field.default {
            Some(_) => Err(own.span.unsupported("a default for a field")),
            None => Ok((own.text, types::ty(&field.ty, own.span)?)),
        }
    };
    Ok(Variant { name: name(word), shape, fields: given.iter().enumerate().map(field).collect::<Result<_>>()? })
}

fn beyond_the_subset(given: &syn::Item) -> (Option<proc_macro2::Span>, &'static str) {
    match given {
        syn::Item::Trait(given) => (Some(given.trait_token.span), "a trait of your own"),
        syn::Item::Enum(given) => (Some(given.enum_token.span), "an enum without variants"),
        syn::Item::Mod(given) => (Some(given.mod_token.span), "a module (mod)"),
        syn::Item::Macro(given) if given.ident.is_some() => {
            (Some(given.mac.bang_token.span), "a macro of your own (macro_rules)")
        }
        syn::Item::Macro(given) => (Some(given.mac.bang_token.span), "a macro outside a function"),
        syn::Item::Static(given) => (Some(given.static_token.span), "a static mut (unsafe code)"),
        syn::Item::Union(given) => (Some(given.union_token.span), "a union (unsafe code)"),
        syn::Item::Type(given) => (Some(given.type_token.span), "a type alias with parameters"),
        syn::Item::ExternCrate(given) => (Some(given.extern_token.span), "an extern crate"),
        syn::Item::ForeignMod(given) => (Some(given.abi.extern_token.span), "an extern block"),
        syn::Item::Verbatim(tokens) => {
            (tokens.clone().into_iter().next().map(|first| first.span()), "this kind of item")
        }
        _ => (None, "this kind of item"),
    }
}
