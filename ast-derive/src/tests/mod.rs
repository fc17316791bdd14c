//! Tests of the macro that need no compiler.

mod attributes;
mod contexts;
mod generator;
mod limits;
mod lowerings;
mod metadata;
mod mutations;
mod sizes;

use proc_macro2::TokenStream;

use crate::errors::Errors;
use crate::front::Parsed;
use crate::model::Grammar;

fn tokens(text: &str) -> TokenStream {
    text.parse().unwrap()
}

fn repeat(count: usize, each: impl Fn(usize) -> String) -> String {
    (0..count).map(each).collect()
}

fn emitted(grammar: &Grammar) -> TokenStream {
    crate::emit::grammar(grammar, &crate::emit::jobs::of(grammar), TokenStream::new())
}

/// The model of a module with these items, and the errors in it.
fn resolve(items: &str) -> (Option<Grammar>, Vec<String>) {
    resolve_with("", items)
}

fn resolve_with(options: &str, items: &str) -> (Option<Grammar>, Vec<String>) {
    let mut errors = Errors::default();
    let module = tokens(&format!("mod lang {{ {items} }}"));
    let Parsed::Whole(source) = crate::front::grammar(tokens(options), module, &mut errors) else {
        panic!("not a grammar");
    };
    let grammar = crate::resolve::grammar(*source, &mut errors).ok();
    (grammar, errors.into_compile_errors().map(|error| error.to_string()).collect())
}
