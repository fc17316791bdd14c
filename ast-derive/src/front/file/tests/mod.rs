mod items;
mod mistakes;
mod properties;

use proc_macro2::{Span, TokenStream};
use quote::quote;

use super::source::GrammarFile;
use super::{FileOptions, Surroundings, read_text};
use crate::errors::Errors;
use crate::front::{module, options};
use crate::syntax::Invocation;

struct Outcome {
    items: TokenStream,
    messages: Vec<String>,
}

fn texts(errors: Errors) -> Vec<String> {
    let text = |error| {
        let call: syn::Macro = syn::parse2(error).unwrap();
        call.parse_body::<syn::LitStr>().unwrap().value()
    };
    errors.into_compile_errors().map(text).collect()
}

fn outcome(path: &str, bytes: impl AsRef<[u8]>, arguments: &str) -> Outcome {
    outcome_beside(path, bytes.as_ref(), arguments, quote!())
}

fn outcome_beside(path: &str, bytes: &[u8], arguments: &str, body: TokenStream) -> Outcome {
    let (mut errors, mut file) = (Errors::default(), FileOptions::default());
    let grammar = options::parse(arguments.parse().unwrap(), &mut file, &mut errors);
    let mut module = module::items(body, &mut errors);
    let source = GrammarFile::new(path, bytes).unwrap();
    let surroundings = Surroundings::new(&source, Span::call_site(), &file, &grammar, &module);
    let items = read_text(&source.text, &surroundings, &mut errors);
    module.splice(..0, module::items(items.clone(), &mut errors));
    module::marks::read_all(&mut module, &mut errors);
    let (header, _) = module::header(quote!(
        mod grammar {}
    ))
    .unwrap();
    drop(crate::resolve::grammar(
        Invocation { options: grammar, header, items: module },
        &mut errors,
    ));
    let mut messages = texts(errors);
    messages.retain(|message| !message.starts_with("this grammar has no nodes"));
    Outcome { items, messages }
}

fn code(outcome: &Outcome) -> String {
    outcome.items.to_string()
}
