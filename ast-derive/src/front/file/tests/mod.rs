mod lowering;
mod mistakes;
mod properties;

use proc_macro2::{Span, TokenStream};
use quote::quote;

use super::source::Source;
use super::{FileOptions, Setting, lower_text};
use crate::errors::Errors;
use crate::front::{module, options};

struct Lowered {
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

fn lowered(path: &str, bytes: impl AsRef<[u8]>, arguments: &str) -> Lowered {
    lowered_beside(path, bytes.as_ref(), arguments, quote!())
}

fn lowered_beside(path: &str, bytes: &[u8], arguments: &str, body: TokenStream) -> Lowered {
    let (mut errors, mut file) = (Errors::default(), FileOptions::default());
    let grammar = options::parse(arguments.parse().unwrap(), &mut file, &mut errors);
    let module = module::items(body, &mut errors);
    let source = Source::new(path, bytes).unwrap();
    let setting = Setting::new(&source, Span::call_site(), &file, &grammar, &module);
    let items = lower_text(&source.text, &setting, &mut errors);
    Lowered { items, messages: texts(errors) }
}

/// The messages of a file, after checking that the rest of the macro adds none.
#[track_caller]
fn messages(Lowered { items, messages }: &Lowered) -> Vec<String> {
    let mut errors = Errors::default();
    let module = quote!(mod grammar { #items });
    if let crate::front::Parsed::Source(source) =
        crate::front::grammar(quote!(), module, &mut errors)
    {
        drop(crate::resolve::grammar(*source, &mut errors));
    }
    let mut later = texts(errors);
    later.retain(|message| !message.starts_with("this grammar has no nodes"));
    assert_eq!(later, [""; 0], "{items}");
    messages.clone()
}

fn code(lowered: &Lowered) -> String {
    lowered.items.to_string()
}
