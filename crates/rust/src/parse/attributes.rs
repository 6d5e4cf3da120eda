//! Attributes. Many could change what is compiled, so only those whose effect is known are let through.

use super::ast::{Path, TypeExpr};
use super::spans::{span_of, syntax_error};
use super::types;
use crate::purpose::Purpose;
use crate::source::Span;
use faultline_base::Result;
use syn::punctuated::Punctuated;

/// What an attribute stands before, as far as that decides which attributes are allowed.
#[derive(Clone, Copy, PartialEq)]
pub enum Target {
    /// A function outside any impl or trait.
    Function,
    Method,
    Adt,
    Variant,
    Other,
}

/// What a text is read as. That decides which attributes it may have, and which of its items are left out.
#[derive(Clone, Copy, PartialEq)]
pub enum Reading {
    /// A program as `rustc --test` reads it.
    WithTests,
    WithoutTests,
    Library(Purpose),
}

impl Reading {
    pub fn is_library(self) -> bool {
        matches!(self, Self::Library(_))
    }
}

const HARMLESS: [&str; 5] = ["doc", "must_use", "deprecated", "crate_name", "crate_type"];
const ON_FUNCTIONS: [&str; 3] = ["inline", "cold", "track_caller"];
const ON_TESTS: [&str; 3] = ["test", "ignore", "should_panic"];

/// What the attributes of one thing say.
#[derive(Default)]
pub struct Attributes {
    /// Whether a `cfg` leaves the thing out of the program.
    pub is_left_out: bool,
    pub derives: Vec<Path>,
    /// The names of the attributes that have no arguments, such as `test` and `default`.
    pub marks: Vec<String>,
    /// The types that the checker takes a struct of the library to hold, in place of its fields.
    pub holds: Option<Vec<TypeExpr>>,
}

impl Attributes {
    pub fn has(&self, mark: &str) -> bool {
        self.marks.iter().any(|known| known == mark)
    }
}

/// Checks the attributes of something that cannot be left out, such as a field or an arm.
pub fn check(attributes: &[syn::Attribute]) -> Result<()> {
    check_as(attributes, Reading::WithTests)
}

pub fn check_as(attributes: &[syn::Attribute], reading: Reading) -> Result<()> {
    match (read(attributes, Target::Other, reading)?.is_left_out, attributes.first()) {
        (true, Some(first)) => Err(span_of(first.pound_token.span).unsupported("a #[cfg] that leaves this out")),
        _ => Ok(()),
    }
}

pub fn read(attributes: &[syn::Attribute], target: Target, reading: Reading) -> Result<Attributes> {
    let mut found = Attributes::default();
    for attribute in attributes.iter().filter(|attribute| !attribute.path().is_ident("doc")) {
        let span = span_of(attribute.pound_token.span);
        let name = types::path(attribute.path(), span)?.text();
        match (name.as_str(), target) {
            ("derive", Target::Adt) => {
                for path in listed_paths(attribute, span)? {
                    found.derives.push(Path { is_generated: true, ..path });
                }
            }
            ("cfg", _) => found.is_left_out |= is_for_tests(attribute, span)? != (reading == Reading::WithTests),
            ("test", Target::Function) if reading == Reading::WithoutTests => found.is_left_out = true,
            ("running", _) if reading == Reading::Library(Purpose::Checking) => found.is_left_out = true,
            ("holds", Target::Adt) if reading == Reading::Library(Purpose::Checking) => {
                let listed = attribute.parse_args_with(Punctuated::<syn::Type, syn::Token![,]>::parse_terminated);
                let listed = listed.map_err(|error| syntax_error(&error, span))?;
                found.holds = Some(listed.iter().map(|ty| types::ty(ty, span)).collect::<Result<_>>()?);
            }
            // These turn warnings into errors. That is harmless for Clippy's, and for code that is declined anyway.
            ("deny" | "forbid", _) => {
                let is_harmless = |lint: &Path| lint.segments.len() > 1 || lint.text() == "unsafe_code";
                if let Some(lint) = listed_paths(attribute, span)?.iter().find(|lint| !is_harmless(lint)) {
                    return Err(span.unsupported(format!("turning the warning {} into an error", lint.text())));
                }
            }
            ("allow" | "warn" | "expect", _) => {
                let lints = attribute.parse_args_with(Punctuated::<syn::Meta, syn::Token![,]>::parse_terminated);
                lints.map_err(|error| syntax_error(&error, span))?;
            }
            _ if reading.is_library() || is_allowed(&name, target) => found.marks.push(name),
            _ => return Err(span.unsupported(format!("the attribute #[{name}]"))),
        }
    }
    Ok(found)
}

fn is_allowed(name: &str, target: Target) -> bool {
    let is_for_target = match target {
        Target::Function => ON_FUNCTIONS.contains(&name) || ON_TESTS.contains(&name),
        Target::Method => ON_FUNCTIONS.contains(&name),
        Target::Adt => ["non_exhaustive", "repr"].contains(&name),
        Target::Variant => ["non_exhaustive", "default"].contains(&name),
        Target::Other => false,
    };
    is_for_target || HARMLESS.contains(&name) || name.starts_with("rustfmt::") || name.starts_with("clippy::")
}

fn listed_paths(attribute: &syn::Attribute, span: Span) -> Result<Vec<Path>> {
    let listed = attribute.parse_args_with(Punctuated::<syn::Path, syn::Token![,]>::parse_terminated);
    listed.map_err(|error| syntax_error(&error, span))?.iter().map(|path| types::path(path, span)).collect()
}

/// Returns true for `cfg(test)`, and false for `cfg(not(test))`.
fn is_for_tests(attribute: &syn::Attribute, span: Span) -> Result<bool> {
    let condition = attribute.meta.require_list().map(|list| list.tokens.to_string().replace(' ', ""));
    match condition.as_deref() {
        Ok("test") => Ok(true),
        Ok("not(test)") => Ok(false),
        _ => Err(span.unsupported("a #[cfg] on anything but test")),
    }
}

/// Returns whether the attributes hold a `repr(packed)`, under which a field may not be borrowed.
pub fn is_packed(attributes: &[syn::Attribute]) -> bool {
    let lists = attributes.iter().filter_map(|attribute| attribute.meta.require_list().ok());
    lists.filter(|list| list.path.is_ident("repr")).any(|list| list.tokens.to_string().contains("packed"))
}
