//! Collects the functions, types and other items into one flat list.

use super::ast::{Function, FunctionKind, Ident, Item, ItemKind, Path, PathSegment, TypeExpr, VisibilityExpr};
use super::attributes::{self, Target};
use super::converter::Converter;
use super::generics::generics;
use super::spans::{name, span_of};
use super::{adts, types};
use crate::source::Span;
use faultline_base::{Error, Result};

impl Converter {
    /// Makes the statements the body of a `main`. The items among them stand beside it, so that modules can name them.
    pub fn add_main(&mut self, given: Vec<syn::Stmt>, span: Span) -> Result<()> {
        let mut statements = Vec::new();
        for statement in given {
            match statement {
                syn::Stmt::Item(item) => self.add_item(item)?,
                other => statements.push(other),
            }
        }
        let body = self.statements(statements, None, span)?;
        let name = Ident { text: "main".into(), span };
        let main = Function::plain(name, FunctionKind::Function, TypeExpr::Tuple(Vec::new()), Some(body));
        self.push(ItemKind::Function(Box::new(main)), VisibilityExpr::Private);
        Ok(())
    }

    fn push(&mut self, kind: ItemKind, visibility: VisibilityExpr) {
        self.program.items.push(Item { kind, scope: self.scope, visibility });
    }

    pub fn add_item(&mut self, item: syn::Item) -> Result<()> {
        let (attributes, visibility, target) = match &item {
            syn::Item::Fn(given) => (&given.attrs, Some(&given.vis), Target::Function),
            syn::Item::Struct(given) => (&given.attrs, Some(&given.vis), Target::Adt),
            syn::Item::Enum(given) => (&given.attrs, Some(&given.vis), Target::Adt),
            syn::Item::Const(given) => (&given.attrs, Some(&given.vis), Target::Other),
            syn::Item::Static(given) => (&given.attrs, Some(&given.vis), Target::Other),
            syn::Item::Type(given) => (&given.attrs, Some(&given.vis), Target::Other),
            syn::Item::Use(given) => (&given.attrs, Some(&given.vis), Target::Other),
            syn::Item::Trait(given) => (&given.attrs, Some(&given.vis), Target::Other),
            syn::Item::Mod(given) => (&given.attrs, Some(&given.vis), Target::Other),
            syn::Item::Impl(given) => (&given.attrs, None, Target::Other),
            other => return Err(beyond_the_subset(other, self.near)),
        };
        let attributes = attributes::read(attributes, target, self.reading)?;
        let visibility = visibility.map_or(Ok(VisibilityExpr::Private), |given| types::visibility(given, self.near))?;
        if attributes.is_left_out {
            return Ok(());
        }
        let visibility = if attributes.has("running") { VisibilityExpr::Library } else { visibility };
        let kind = match item {
            syn::Item::Fn(given) => {
                let function = self.function(&given.sig, Some(*given.block), &attributes)?;
                ItemKind::Function(Box::new(Function { is_test: attributes.has("test"), ..function }))
            }
            syn::Item::Const(given) => {
                ItemKind::Function(Box::new(self.constant(&given.ident, &given.ty, Some(*given.expr))?))
            }
            syn::Item::Static(given) if matches!(given.mutability, syn::StaticMutability::None) => {
                let constant = self.constant(&given.ident, &given.ty, Some(*given.expr))?;
                ItemKind::Function(Box::new(Function { kind: FunctionKind::Static, ..constant }))
            }
            syn::Item::Struct(given) => ItemKind::Adt(adts::structure(&given, attributes)?),
            syn::Item::Enum(given) => ItemKind::Adt(adts::enumeration(&given, attributes, self.reading)?),
            syn::Item::Impl(given) => ItemKind::Impl(self.implementation(given, &attributes)?),
            syn::Item::Trait(given) => ItemKind::Trait(self.declared_trait(given, &attributes)?),
            syn::Item::Type(given) => {
                let name = name(&given.ident);
                let span = name.span;
                ItemKind::Alias(name, generics(&given.generics, span)?, types::ty(&given.ty, span)?)
            }
            syn::Item::Use(given) => {
                if let (Some(_), syn::UseTree::Path(root)) = (&given.leading_colon, &given.tree) {
                    types::check_crate(&root.ident)?;
                }
                return self.import(&given.tree, Path::new(Vec::new(), span_of(given.use_token.span)), &visibility);
            }
            syn::Item::Mod(given) => return self.add_module(given, visibility),
            other => return Err(beyond_the_subset(&other, self.near)),
        };
        self.push(kind, visibility);
        Ok(())
    }

    fn add_module(&mut self, given: syn::ItemMod, visibility: VisibilityExpr) -> Result<()> {
        let name = name(&given.ident);
        self.near = name.span;
        let Some((_, items)) = given.content else {
            let advice =
                format!("the module {0} is in another file; paste its text here, as mod {0} {{ … }}", name.text);
            return Err(name.span.mistake(advice));
        };
        let scope = self.add_scope(Some(name.text.clone()))?;
        self.push(ItemKind::Module(name, scope), visibility);
        self.within(scope, |converter| items.into_iter().try_for_each(|item| converter.add_item(item)))
    }

    fn import(&mut self, tree: &syn::UseTree, mut path: Path, visibility: &VisibilityExpr) -> Result<()> {
        let mut extend = |word: &syn::Ident| {
            path.span = span_of(word.span());
            if word != "self" || path.segments.is_empty() {
                path.segments.push(PathSegment::named(name(word).text));
            }
            path.segments.last().map(|last| last.name.clone())
        };
        let known_as = match tree {
            syn::UseTree::Path(given) => {
                extend(&given.ident);
                return self.import(&given.tree, path, visibility);
            }
            syn::UseTree::Group(given) => {
                return given.items.iter().try_for_each(|tree| self.import(tree, path.clone(), visibility));
            }
            syn::UseTree::Name(given) => extend(&given.ident),
            syn::UseTree::Rename(given) => extend(&given.ident).map(|_| name(&given.rename).text),
            syn::UseTree::Glob(_) => None,
        };
        self.push(ItemKind::Use(path, known_as), visibility.clone());
        Ok(())
    }
}

fn beyond_the_subset(given: &syn::Item, near: Span) -> Error {
    let (word, construct) = match given {
        syn::Item::Macro(given) if given.ident.is_some() => {
            (Some(given.mac.bang_token.span), "a macro of your own (macro_rules)")
        }
        syn::Item::Macro(given) => (Some(given.mac.bang_token.span), "a macro outside a function"),
        syn::Item::Static(given) => (Some(given.static_token.span), "a static mut (unsafe code)"),
        syn::Item::Union(given) => (Some(given.union_token.span), "a union (unsafe code)"),
        syn::Item::ExternCrate(given) => (Some(given.extern_token.span), "an extern crate"),
        syn::Item::ForeignMod(given) => (Some(given.abi.extern_token.span), "an extern block"),
        syn::Item::Verbatim(tokens) => {
            (tokens.clone().into_iter().next().map(|first| first.span()), "this kind of item")
        }
        _ => (None, "this kind of item"),
    };
    word.map_or(near, span_of).unsupported(construct)
}
