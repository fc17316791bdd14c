//! `#[lowering]`: fetches the definitions of two grammars, relates them, and writes the trait.
//!
//! A macro sees only its own input, so this takes three expansions. The first asks the source
//! grammar for its definition, the second asks the target, and the third has both. `travel`
//! explains how a grammar answers.

mod options;
mod request;
mod types;
mod wrappers;

use proc_macro2::{Group, TokenStream};
use quote::quote;
use syn::parse::{Parse, ParseStream};
use syn::{Item, ItemTrait};

use self::options::Options;
use crate::errors::Errors;
use crate::fragments::open_all;
use crate::{analysis, emit, travel};

/// The attribute's input, and the definitions that have been fetched.
struct State {
    options: Group,
    declaration: Group,
    definitions: Vec<Group>,
}

impl Parse for State {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let (options, declaration, mut definitions) = (input.parse()?, input.parse()?, Vec::new());
        while !input.is_empty() {
            definitions.push(input.parse()?);
        }
        Ok(State { options, declaration, definitions })
    }
}

pub fn expand(options: TokenStream, declaration: TokenStream) -> TokenStream {
    resume(quote!({ #options } { #declaration }))
}

/// Runs one expansion. A grammar calls this back with its definition appended to the `state`.
pub fn resume(state: TokenStream) -> TokenStream {
    let mut errors = Errors::default();
    let mut output = TokenStream::new();
    if let Some(parsed) = errors.keep(syn::parse2::<State>(state.clone())) {
        let next = step(&parsed, state, &mut errors);
        output = errors.keep(next).flatten().unwrap_or_else(|| parsed.declaration.stream());
    }
    output.extend(errors.into_compile_errors());
    output
}

/// The request for the next definition, or the finished trait once both have come. `None` if a
/// grammar has a mistake, which its own macro has reported.
fn step(
    state: &State,
    tokens: TokenStream,
    errors: &mut Errors,
) -> syn::Result<Option<TokenStream>> {
    let declaration = declaration(state.declaration.stream())?;
    let options: Options = syn::parse2(open_all(state.options.stream()))?;
    let runtime = &options.runtime;
    let callback = quote!(#runtime::__private::resume_lowering);
    let (source, target) = match &state.definitions[..] {
        [] => return Ok(Some(travel::request(&options.from.path, callback, tokens))),
        [_] => return Ok(Some(travel::request(&options.to.path, callback, tokens))),
        [source, target, ..] => (syn::parse2(quote!(#source))?, syn::parse2(quote!(#target))?),
    };
    let request = request::of(declaration, options, [source, target])?;
    Ok(request.map(|request| emit::lower::emit(&analysis::lowering::of(request, errors))))
}

fn declaration(tokens: TokenStream) -> syn::Result<ItemTrait> {
    match syn::parse2(open_all(tokens))? {
        Item::Trait(declaration) => Ok(declaration),
        _ => Err(syn::Error::new(
            proc_macro2::Span::call_site(),
            "`#[lowering]` goes on a trait, such as `trait Desugar {}`",
        )),
    }
}
