//! The `sentence!` macro. Rust needs a crate of its own for such a macro, and `faultline_base::sentence` is its home.

use proc_macro::TokenStream;
use quote::quote;
use syn::parse::{Parse, ParseStream};
use syn::punctuated::Punctuated;
use syn::{Error, Expr, Ident, LitStr, Result, Token};

/// Writes a `Sentence` as `format!` writes a `String`, and keeps the emphasis of any sentence that is put into it.
///
/// A hole is either `{}`, which takes the next argument, or `{name}`, which takes that variable. Backticks in the
/// template enclose code.
#[proc_macro]
pub fn sentence(input: TokenStream) -> TokenStream {
    match syn::parse(input).and_then(expand) {
        Ok(code) => code,
        Err(error) => error.to_compile_error().into(),
    }
}

struct MacroInput {
    template: LitStr,
    arguments: Punctuated<Expr, Token![,]>,
}

impl Parse for MacroInput {
    fn parse(input: ParseStream) -> Result<Self> {
        let template = input.parse()?;
        input.parse::<Option<Token![,]>>()?;
        Ok(Self { template, arguments: Punctuated::parse_terminated(input)? })
    }
}

fn expand(MacroInput { template, arguments }: MacroInput) -> Result<TokenStream> {
    let mistake = |cause: &str| Error::new(template.span(), cause);
    let whole = template.value();
    let mut rest = whole.as_str();
    let mut arguments = arguments.iter();
    let mut texts = Vec::new();
    let mut fillings = Vec::new();
    while let Some((text, hole)) = rest.split_once('{') {
        let (name, after) = hole.split_once('}').ok_or_else(|| mistake("a brace is not closed"))?;
        if name.is_empty() {
            let argument = arguments.next().ok_or_else(|| mistake("there are more holes than arguments"))?;
            fillings.push(quote!(#argument));
        } else {
            let mut variable: Ident = syn::parse_str(name).map_err(|_| mistake("a hole may only hold a name"))?;
            // The name has to be looked up where the template is written.
            variable.set_span(template.span());
            fillings.push(quote!(#variable));
        }
        texts.push(text);
        rest = after;
    }
    texts.push(rest);
    if arguments.next().is_some() {
        return Err(mistake("there are more arguments than holes"));
    }
    Ok(quote!(::faultline_base::Sentence::filled(&[#(#texts),*], &[#(&(#fillings)),*])).into())
}
