//! Attributes. Most could change what is compiled, so only those that cannot are let through.

use super::ast::Path;
use super::spans::{span_of, syntax_error};
use super::types;
use faultline_base::Result;
use syn::punctuated::Punctuated;

const HARMLESS: [&str; 5] = ["doc", "allow", "warn", "expect", "must_use"];

pub fn check(attributes: &[syn::Attribute]) -> Result<()> {
    attributes.iter().try_for_each(check_one)
}

pub fn check_on_function(attributes: &[syn::Attribute]) -> Result<()> {
    attributes.iter().filter(|attribute| !attribute.path().is_ident("inline")).try_for_each(check_one)
}

fn check_one(attribute: &syn::Attribute) -> Result<()> {
    let span = span_of(attribute.pound_token.span);
    let name = types::path(attribute.path(), span)?.text();
    if HARMLESS.contains(&name.as_str()) { Ok(()) } else { Err(span.unsupported(format!("the attribute #[{name}]"))) }
}

/// Returns the traits that a struct or an enum derives and, for a type of the library, its other attributes.
pub fn of_adt(attributes: &[syn::Attribute], is_library: bool) -> Result<(Vec<Path>, Vec<String>)> {
    let mut derives = Vec::new();
    let mut marks = Vec::new();
    for attribute in attributes {
        let span = span_of(attribute.pound_token.span);
        if attribute.path().is_ident("derive") {
            let listed = attribute.parse_args_with(Punctuated::<syn::Path, syn::Token![,]>::parse_terminated);
            for path in listed.map_err(|error| syntax_error(&error, span))? {
                derives.push(Path { is_generated: true, ..types::path(&path, span)? });
            }
        } else if is_library {
            marks.push(types::path(attribute.path(), span)?.text());
        } else {
            check_one(attribute)?;
        }
    }
    Ok((derives, marks))
}
