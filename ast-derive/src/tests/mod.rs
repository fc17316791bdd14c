//! Tests of the macro that need no compiler.

mod attributes;
mod contexts;
mod generator;
mod limits;
mod mutations;

use proc_macro2::TokenStream;

use crate::errors::Errors;
use crate::model::Grammar;
use crate::parse::Parsed;

fn tokens(text: &str) -> TokenStream {
    text.parse().unwrap()
}

/// The model of a module with these items, and the errors in it.
fn resolve(items: &str) -> (Grammar, Vec<String>) {
    let mut errors = Errors::default();
    let module = tokens(&format!("mod lang {{ {items} }}"));
    let Parsed::Source(source) = crate::parse::grammar(TokenStream::new(), module, &mut errors)
    else {
        panic!("not a grammar");
    };
    let grammar = crate::model::resolve(*source, &mut errors);
    (grammar, errors.into_compile_errors().map(|error| error.to_string()).collect())
}
