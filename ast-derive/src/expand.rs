//! `#[grammar]`: parse, resolve once into a model, then emit.
//!
//! Two kinds of grammar cannot be written at once. One with `extends` has to ask for its base, and
//! a large one is emitted in parts. Both leave a call
//! `continue_grammar! { part {options} {module} base }` in the module, which reads the same input
//! again, and writes its part.

use proc_macro2::{Group, Ident, Literal, Span, TokenStream};
use quote::quote;
use syn::LitInt;
use syn::parse::{ParseStream, Parser};

use crate::emit::jobs::{self, Job};
use crate::errors::Errors;
use crate::front::Parsed;
use crate::syntax::{Invocation, Item};
use crate::travel::Received;
use crate::{emit, extends, front, resolve, travel};

/// Expands `#[grammar]`. Mistakes are mended in the model and reported beside complete output, so
/// that code which uses the grammar adds no errors of its own.
pub fn grammar(options: TokenStream, module: TokenStream) -> TokenStream {
    let mut errors = Errors::default();
    let input = quote!({ #options } { #module });
    let mut output = match front::grammar(options, module, &mut errors) {
        Parsed::Again(tokens) => return tokens,
        Parsed::Refused(tokens) => tokens,
        Parsed::Whole(source) => {
            let outline = resolve::module(&source.header, &source.options, Vec::new());
            let contents = match &source.options.extends {
                Some(base) => {
                    // The continuation reads the input again, and reports its mistakes.
                    errors = Errors::default();
                    let base = extends::base_path(base, &source.items, &mut errors);
                    ask_for(&base, &source, &input)
                }
                None => first_part(*source, None, &input, &mut errors),
            };
            emit::module(&outline, contents)
        }
    };
    output.extend(errors.into_compile_errors());
    output
}

fn ask_for(base: &syn::Path, source: &Invocation, input: &TokenStream) -> TokenStream {
    let runtime = &source.options.runtime;
    let is_needed = |item: &&Item| matches!(item, Item::Other(own) if extends::leads_to(base, own));
    let imports = source.items.iter().filter(is_needed);
    let callback = quote!(#runtime::__private::continue_grammar);
    let request = travel::request(base, callback, quote!(0 #input));
    // The import of the receipt comes first, or rustc would suggest a missing `use` inside `base`.
    let receipt = receipt(base.segments.last().map_or(Span::call_site(), |it| it.ident.span()));
    quote!(const _: () = { use self::#receipt::*; }; #(#imports)* #request)
}

/// The name of an empty module that an extended grammar gets once its base has answered.
///
/// If the path in `extends` is wrong, a glob import of this module fails, and rustc shows the name
/// as advice. After a failed glob it also stops reporting each use of the types that were never
/// written.
fn receipt(place: Span) -> Ident {
    let name = "__no_base_so_check_the_path_in_extends_and_that_another_crate_has_export";
    Ident::new(name, Span::call_site().located_at(place))
}

pub fn continuation(call: TokenStream) -> TokenStream {
    let parser = |call: ParseStream<'_>| {
        let part: usize = call.parse::<LitInt>()?.base10_parse()?;
        let input: TokenStream = call.fork().parse()?;
        let (options, module): (Group, Group) = (call.parse()?, call.parse()?);
        let base: Option<Received> = (!call.is_empty()).then(|| call.parse()).transpose()?;

        let mut errors = Errors::default();
        let Parsed::Whole(source) = front::grammar(options.stream(), module.stream(), &mut errors)
        else {
            return Ok(TokenStream::new());
        };
        if part > 0 {
            return Ok(later_part(*source, base, part, &input).unwrap_or_default());
        }
        let mut output = first_part(*source, base, &input, &mut errors);
        let receipt = receipt(Span::call_site());
        output.extend(quote!(mod #receipt {}));
        output.extend(errors.into_compile_errors());
        Ok(output)
    };
    parser.parse2(call).unwrap_or_else(syn::Error::into_compile_error)
}

fn first_part(
    source: Invocation,
    base: Option<Received>,
    input: &TokenStream,
    errors: &mut Errors,
) -> TokenStream {
    // An editor needs the types as written to come first in the output. Only the extended grammar's
    // own do, since what it inherits depends on the name being typed.
    let own_types = base.is_some().then(|| resolve::written_types(&source.items));
    let source = whole(source, base, errors);
    let mut grammar = match resolve::grammar(source.clone(), errors) {
        Ok(grammar) => grammar,
        Err(module) => return emit::items(&module),
    };
    if let Some(own_types) = own_types {
        grammar.module.written_types = own_types;
    }
    let parts = jobs::parts(&grammar);
    let (export, next) = (travel::export(source, &grammar), call(1, &parts, input));
    emit::grammar(&grammar, &parts[0], quote!(#export #next))
}

/// Emits one further part of a large grammar. Mistakes are ignored, since the first part reported
/// them.
fn later_part(
    source: Invocation,
    base: Option<Received>,
    part: usize,
    input: &TokenStream,
) -> Option<TokenStream> {
    let errors = &mut Errors::default();
    let grammar = resolve::grammar(whole(source, base, errors), errors).ok()?;
    let parts = jobs::parts(&grammar);
    let (code, next) = (emit::part(&grammar, parts.get(part)?), call(part + 1, &parts, input));
    Some(quote!(#code #next))
}

/// The macro call that emits `part`, if there is such a part. Each part calls the next, so that
/// none holds more than one copy of the input.
fn call(part: usize, parts: &[Vec<Job>], input: &TokenStream) -> Option<TokenStream> {
    let number = Literal::usize_unsuffixed(part);
    (part < parts.len()).then(|| quote!(__ast::continue_grammar! { #number #input }))
}

fn whole(source: Invocation, base: Option<Received>, errors: &mut Errors) -> Invocation {
    match base {
        Some(base) => extends::join(base, source, errors),
        None => source,
    }
}
