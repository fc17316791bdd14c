//! `#[grammar(in_place)]`, and the second step of `#[derive(Node)]`.

use proc_macro2::{Ident, TokenStream};

use crate::emit::in_place::offer;
use crate::errors::Errors;
use crate::{emit, front, resolve};

pub fn grammar(keyword: Ident, options: TokenStream, module: TokenStream) -> TokenStream {
    let mut errors = Errors::default();
    let source = front::in_place::grammar(keyword, options, module, &mut errors);
    let mut output = match source.map(|source| resolve::in_place::grammar(source, &mut errors)) {
        Ok(Ok(grammar)) => {
            let contents = emit::grammar(
                &grammar,
                &emit::jobs::in_place(&grammar),
                offer(&grammar.module, Some(&grammar)),
            );
            emit::module(&grammar.module, contents)
        }
        Ok(Err(module)) => emit::module(
            &module,
            [emit::items(&module), offer(&module, None)].into_iter().collect(),
        ),
        Err(tokens) => tokens,
    };
    output.extend(errors.into_compile_errors());
    output
}

pub fn node(input: TokenStream) -> TokenStream {
    let mut errors = Errors::default();
    let source = front::derive::answer(input, &mut errors);
    let derived = source.map(|source| resolve::derived::of(source, &mut errors));
    derived.iter().map(emit::derived).chain(errors.into_compile_errors()).collect()
}
