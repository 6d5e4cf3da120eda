//! Prints what name resolution has declared for the program's own items.

use super::types::FullTypePrinter;
use super::{enclosed, indented, list};
use crate::resolve::ResolvedProgram;
use crate::types::declarations::{AdtDef, DeclarationTable};

pub fn program(resolved: &ResolvedProgram) -> String {
    let declarations = &resolved.declarations;
    let mut text = String::new();
    for declared in declarations.adts.iter().filter(|adt| adt.is_user_defined) {
        text += &adt(declarations, declared);
    }
    for (_, derived) in &resolved.derived {
        let types = FullTypePrinter { declarations, generics: &derived.generics };
        text += &format!("derived {}{}\n", types.bound(&derived.header), types.where_clause());
    }
    for source in &resolved.functions {
        let function = &declarations.functions[source.id];
        let types = FullTypePrinter { declarations, generics: &function.generics };
        let owner = list(&function.owner, |owner| format!("{}::", types.ty(owner)));
        let parameters = enclosed("<", types.parameters().join(", "), ">");
        let inputs = list(&function.inputs, |input| types.ty(input));
        let output = types.ty(&function.output);
        if source.is_constant() {
            text += &format!("const {owner}{}: {output}\n", function.name);
        } else {
            text += &format!("fn {owner}{}{parameters}({inputs}) -> {output}{}\n", function.name, types.where_clause());
        }
    }
    for (span, site) in &resolved.missing_lifetimes {
        text += &format!("line {} lacks a lifetime: {site:?}\n", span.line());
    }
    text
}

fn adt(declarations: &DeclarationTable, adt: &AdtDef) -> String {
    let types = FullTypePrinter { declarations, generics: &adt.generics };
    let parameters = types.parameters();
    let properties = &adt.properties;
    let mut lines = String::new();
    for variant in &adt.variants {
        let fields = list(&variant.fields, |field| format!("{}: {}", field.name, types.ty(&field.ty)));
        lines += &format!("{}{}\n", variant.name, enclosed(" { ", fields, " }"));
    }
    for (index, name) in parameters.iter().enumerate() {
        lines += &format!("{name}: {:?}, drop use {:?}\n", properties.variances[index], properties.drop_uses[index]);
    }
    for &(index, shorter) in &properties.outlives {
        lines += &format!("requires {}: {}\n", parameters[index], types.lifetime(shorter));
    }
    if properties.always_needs_drop {
        lines += "always needs a drop\n";
    }
    let keyword = if adt.is_enum { "enum" } else { "struct" };
    let parameters = enclosed("<", parameters.join(", "), ">");
    format!("{keyword} {}{parameters}{}\n{}", adt.name, types.where_clause(), indented(&lines))
}
