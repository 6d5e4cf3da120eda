//! Builds an outline from `syn`'s tree.

use super::{Entry, Form, Kind, Outline};
use faultline_rust::pasted::{program_in, starts_with_a_line_number};
use syn::parse::{ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};

impl<'t> Outline<'t> {
    /// Reads a text that the checker has taken, so that its nesting is known to be bounded.
    pub fn read(text: &'t str) -> Option<Self> {
        let parse = |text: &str| {
            let statements =
                |input: ParseStream| syn::Attribute::parse_inner(input).and_then(|_| syn::Block::parse_within(input));
            statements.parse_str(text).ok()
        };
        // What is blanked out of a paste keeps its place, unless it has letters of more than one byte.
        let cleaned = || {
            Some(program_in(text)).filter(|cleaned| {
                cleaned.lines().zip(text.lines()).all(|(new, old)| new.len() == old.len() || new.is_empty())
            })
        };
        let statements =
            parse(text).filter(|_| !starts_with_a_line_number(text)).or_else(|| parse(&padded(&cleaned()?, text)));
        let mut reader =
            Reader { entries: vec![Entry { kind: Kind::Root, range: 0..text.len(), parent: 0, end: 0 }], open: 0 };
        for statement in statements.iter().flatten() {
            reader.visit_stmt(statement);
        }
        proc_macro2::extra::invalidate_current_thread_spans();
        reader.entries[0].end = reader.entries.len();
        statements.map(|_| Self { text, entries: reader.entries })
    }
}

/// Gives each line of a cleaned paste the length that it has in the original.
fn padded(cleaned: &str, original: &str) -> String {
    let lines = cleaned.split('\n').zip(original.split('\n'));
    lines
        .map(|(new, old)| new.to_string() + &" ".repeat(old.len().saturating_sub(new.len())))
        .collect::<Vec<_>>()
        .join("\n")
}

struct Reader {
    entries: Vec<Entry>,
    /// The index of the node whose children are being read.
    open: usize,
}

impl Reader {
    fn add(&mut self, kind: Kind, syntax: &dyn Spanned, read_children: impl FnOnce(&mut Self)) {
        let (index, parent) = (self.entries.len(), self.open);
        self.entries.push(Entry { kind, range: syntax.span().byte_range(), parent, end: 0 });
        self.open = index;
        read_children(self);
        self.open = parent;
        self.entries[index].end = self.entries.len();
    }

    fn leaf(&mut self, kind: Kind, syntax: &dyn Spanned) {
        self.add(kind, syntax, |_| {});
    }

    fn function(&mut self, whole: &dyn Spanned, signature: &syn::Signature, body: Option<&syn::Block>) {
        self.add(Kind::Function, whole, |reader| {
            reader.leaf(Kind::Name, &signature.ident);
            reader.visit_generics(&signature.generics);
            for input in &signature.inputs {
                match input {
                    syn::FnArg::Receiver(receiver) => {
                        reader.add(Kind::Receiver, receiver, |reader| visit::visit_receiver(reader, receiver))
                    }
                    syn::FnArg::Typed(typed) => {
                        reader.add(Kind::Parameter, typed, |reader| reader.visit_pat_type(typed))
                    }
                }
            }
            if let syn::ReturnType::Type(_, output) = &signature.output {
                reader.add(Kind::Output, output, |reader| reader.visit_type(output));
            }
            body.into_iter().for_each(|body| reader.visit_block(body));
        });
    }

    fn adt(&mut self, whole: &syn::Item, name: &syn::Ident) {
        self.add(Kind::Adt, whole, |reader| {
            reader.leaf(Kind::Name, name);
            visit::visit_item(reader, whole);
        });
    }
}

fn form_of(expression: &syn::Expr) -> Form {
    use syn::Expr::*;
    match expression {
        Path(_) => Form::Path,
        Lit(_) => Form::Literal,
        Reference(_) => Form::Borrow,
        Unary(unary) if matches!(unary.op, syn::UnOp::Deref(_)) => Form::Deref,
        Field(_) => Form::Field,
        Index(_) => Form::Index,
        Call(_) => Form::Call,
        MethodCall(_) => Form::Method,
        Macro(_) => Form::Macro,
        Closure(_) => Form::Closure,
        Assign(_) => Form::Assign,
        Binary(binary) if is_compound_assignment(&binary.op) => Form::Assign,
        Binary(_) | Unary(_) | Cast(_) => Form::Operator,
        Range(_) => Form::Range,
        ForLoop(_) => Form::For,
        Loop(_) | While(_) => Form::Loop,
        If(_) => Form::If,
        Let(_) => Form::Test,
        Match(_) => Form::Match,
        Block(_) => Form::Block,
        Return(_) => Form::Return,
        Break(_) | Continue(_) | Try(_) => Form::Jump,
        _ => Form::Other,
    }
}

fn is_compound_assignment(operator: &syn::BinOp) -> bool {
    use syn::BinOp::*;
    let is_arithmetic = matches!(operator, AddAssign(_) | SubAssign(_) | MulAssign(_) | DivAssign(_) | RemAssign(_));
    is_arithmetic
        || matches!(operator, BitXorAssign(_) | BitAndAssign(_) | BitOrAssign(_) | ShlAssign(_) | ShrAssign(_))
}

impl Visit<'_> for Reader {
    fn visit_attribute(&mut self, _: &syn::Attribute) {}

    fn visit_item(&mut self, item: &syn::Item) {
        match item {
            syn::Item::Fn(function) => self.function(item, &function.sig, Some(&function.block)),
            syn::Item::Struct(given) => self.adt(item, &given.ident),
            syn::Item::Enum(given) => self.adt(item, &given.ident),
            syn::Item::Impl(_) => self.add(Kind::Impl, item, |reader| visit::visit_item(reader, item)),
            _ => visit::visit_item(self, item),
        }
    }

    fn visit_impl_item_fn(&mut self, function: &syn::ImplItemFn) {
        self.function(function, &function.sig, Some(&function.block));
    }

    fn visit_trait_item_fn(&mut self, function: &syn::TraitItemFn) {
        self.function(function, &function.sig, function.default.as_ref());
    }

    fn visit_generics(&mut self, generics: &syn::Generics) {
        if generics.lt_token.is_some() {
            self.add(Kind::Generics, generics, |reader| {
                generics.params.iter().for_each(|one| reader.visit_generic_param(one))
            });
        }
        generics.where_clause.iter().for_each(|clause| self.visit_where_clause(clause));
    }

    fn visit_type_param(&mut self, parameter: &syn::TypeParam) {
        self.add(Kind::TypeParameter, parameter, |reader| {
            reader.leaf(Kind::Name, &parameter.ident);
            visit::visit_type_param(reader, parameter);
        });
    }

    fn visit_trait_bound(&mut self, bound: &syn::TraitBound) {
        self.add(Kind::Bound, bound, |reader| {
            bound.path.segments.last().into_iter().for_each(|last| reader.leaf(Kind::Name, &last.ident));
            visit::visit_trait_bound(reader, bound);
        });
    }

    fn visit_lifetime(&mut self, lifetime: &syn::Lifetime) {
        self.leaf(Kind::Lifetime, lifetime);
    }

    fn visit_type(&mut self, ty: &syn::Type) {
        let kind = match ty {
            syn::Type::Reference(_) => Kind::ReferenceType,
            syn::Type::TraitObject(_) | syn::Type::ImplTrait(_) => Kind::TraitType,
            syn::Type::Path(_) => Kind::PathType,
            _ => Kind::OtherType,
        };
        self.add(kind, ty, |reader| visit::visit_type(reader, ty));
    }

    fn visit_block(&mut self, block: &syn::Block) {
        self.add(Kind::Block, block, |reader| visit::visit_block(reader, block));
    }

    fn visit_stmt(&mut self, statement: &syn::Stmt) {
        match statement {
            syn::Stmt::Item(item) => self.visit_item(item),
            syn::Stmt::Local(local) => self.add(Kind::Let, local, |reader| reader.visit_local(local)),
            syn::Stmt::Macro(given) => self.add(Kind::Statement, statement, |reader| {
                reader.add(Kind::Expression(Form::Macro), &given.mac, |reader| reader.visit_macro(&given.mac));
            }),
            syn::Stmt::Expr(value, _) => self.add(Kind::Statement, statement, |reader| reader.visit_expr(value)),
        }
    }

    fn visit_arm(&mut self, arm: &syn::Arm) {
        self.add(Kind::Arm, arm, |reader| visit::visit_arm(reader, arm));
    }

    fn visit_pat(&mut self, pattern: &syn::Pat) {
        match pattern {
            syn::Pat::Type(typed) => self.visit_pat_type(typed),
            syn::Pat::Ident(binding)
                if binding.subpat.is_none() && !binding.ident.to_string().starts_with(char::is_uppercase) =>
            {
                self.leaf(Kind::Binding, pattern);
            }
            _ => self.add(Kind::Pattern, pattern, |reader| visit::visit_pat(reader, pattern)),
        }
    }

    fn visit_field_value(&mut self, field: &syn::FieldValue) {
        match field.colon_token {
            Some(_) => self.visit_expr(&field.expr),
            None => self.add(Kind::Shorthand, field, |reader| reader.visit_expr(&field.expr)),
        }
    }

    fn visit_expr(&mut self, expression: &syn::Expr) {
        self.add(Kind::Expression(form_of(expression)), expression, |reader| match expression {
            syn::Expr::MethodCall(call) => {
                reader.visit_expr(&call.receiver);
                reader.leaf(Kind::Name, &call.method);
                call.args.iter().for_each(|argument| reader.visit_expr(argument));
            }
            _ => visit::visit_expr(reader, expression),
        });
    }

    /// The arguments of most macros are expressions. Those of any other are left unread.
    fn visit_macro(&mut self, given: &syn::Macro) {
        let arguments = given.parse_body_with(Punctuated::<syn::Expr, syn::Token![,]>::parse_terminated);
        arguments.iter().flatten().for_each(|argument| self.visit_expr(argument));
    }
}
