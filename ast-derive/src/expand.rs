//! `#[grammar]`: parse, resolve once into a model, then emit.
//!
//! A derived grammar has to ask for its base first. So `#[grammar]` leaves only a call in the module,
//! which comes back as `continue_grammar! { {options} {module} base }`.

use proc_macro2::{Group, TokenStream};
use quote::quote;
use syn::parse::{ParseStream, Parser};

use crate::errors::Errors;
use crate::front::Parsed;
use crate::syntax::{Invocation, Item};
use crate::travel::Received;
use crate::{emit, extends, front, resolve, travel};

/// Mistakes are mended in the model and reported beside complete output, so that code which uses
/// the grammar adds no errors of its own.
pub fn grammar(options: TokenStream, module: TokenStream) -> TokenStream {
    let mut errors = Errors::default();
    let mut output = match front::grammar(options.clone(), module.clone(), &mut errors) {
        Parsed::Again(tokens) => return tokens,
        Parsed::Refused(tokens) => tokens,
        Parsed::Whole(source) => {
            let outline = resolve::module(&source.header, &source.options, Vec::new());
            if let Some(base) = &source.options.extends {
                let request = ask_for(base, &source, quote!({ #options } { #module }));
                return emit::module(&outline, request);
            }
            emit::module(&outline, contents(*source, None, &mut errors))
        }
    };
    output.extend(errors.into_compile_errors());
    output
}

fn ask_for(base: &syn::Path, source: &Invocation, input: TokenStream) -> TokenStream {
    let runtime = &source.options.runtime;
    let imports = source.items.iter();
    let imports =
        imports.filter(|item| matches!(item, Item::Other(own) if extends::leads_to(base, own)));
    let request = travel::request(base, quote!(#runtime::__private::continue_grammar), input);
    quote!(#(#imports)* #request)
}

pub fn continuation(input: TokenStream) -> TokenStream {
    let parser = |input: ParseStream<'_>| {
        Ok((input.parse::<Group>()?, input.parse::<Group>()?, input.parse::<Received>()?))
    };
    let (options, module, base) = match parser.parse2(input) {
        Ok(parsed) => parsed,
        Err(error) => return error.into_compile_error(),
    };
    let mut errors = Errors::default();
    let Parsed::Whole(source) = front::grammar(options.stream(), module.stream(), &mut errors)
    else {
        return TokenStream::new();
    };
    let mut output = contents(*source, Some(base), &mut errors);
    output.extend(errors.into_compile_errors());
    output
}

fn contents(mut source: Invocation, base: Option<Received>, errors: &mut Errors) -> TokenStream {
    let mut written_types = None;
    if let Some(base) = base {
        written_types = Some(resolve::written_types(&source.items));
        source = extends::join(base, source, errors);
    }
    match resolve::grammar(source.clone(), errors) {
        Ok(mut grammar) => {
            if let Some(own) = written_types {
                grammar.module.written_types = own;
            }
            emit::grammar(&grammar, travel::export(source, &grammar))
        }
        Err(module) => emit::empty(&module),
    }
}
