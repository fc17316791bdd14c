//! `#[grammar]`: parse, resolve once into a model, then emit.

use proc_macro2::TokenStream;

use crate::errors::Errors;
use crate::front::Parsed;
use crate::{emit, front, resolve, travel};

/// Mistakes are mended in the model and reported beside complete output, so that code which uses
/// the grammar adds no errors of its own.
pub fn grammar(options: TokenStream, module: TokenStream) -> TokenStream {
    let mut errors = Errors::default();
    let mut output = match front::grammar(options, module, &mut errors) {
        Parsed::Again(tokens) => return tokens,
        Parsed::Refused(tokens) => tokens,
        Parsed::Whole(source) => match resolve::grammar((*source).clone(), &mut errors) {
            Ok(grammar) => emit::grammar(&grammar, travel::export(*source, &grammar)),
            Err(module) => emit::empty(&module),
        },
    };
    output.extend(errors.into_compile_errors());
    output
}
