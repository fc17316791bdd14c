//! Reads a `.tea` or `.asdl` file into the items that a user would write in the module.
//!
//! A mistake that only a file can have, such as a missing `;`, is reported here and left out of the
//! items. One that a module could have too is left to `crate::resolve`, whose errors find their
//! line through `outline::record_origins`.

mod asdl;
mod cursor;
mod fields;
mod holding;
mod items;
mod lexer;
mod options;
mod outline;
mod resolve;
mod source;
mod symbols;
mod syntax;
mod tea;
#[cfg(test)]
mod tests;

use std::collections::HashSet;

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote};
use syn::Error;

pub use self::options::FileOptions;
use self::source::GrammarFile;
use self::syntax::Format;
use crate::errors::Errors;
use crate::errors::file::Report;
use crate::model::names::is_keyword;
use crate::syntax::{Item, Options};
use crate::tokens::text;

/// The items of the file that `options` names, if it names one.
pub fn read(
    options: &FileOptions,
    grammar: &Options,
    module: &[Item],
    errors: &mut Errors,
) -> TokenStream {
    let Some(path) = &options.path else {
        if let Some(option) = options.dependent.as_ref().filter(|_| !options.is_broken) {
            errors.at(
                option,
                format!(
                    "`{option}` is for a grammar file; add `file = \"grammar.tea\"`, or remove it"
                ),
            );
        }
        return TokenStream::new();
    };
    let location = source::locate(&path.value());
    let read = GrammarFile::read(&path.value(), &location)
        .map_err(|message| Error::new(path.span(), message));
    let Some(source) = errors.keep(read) else { return TokenStream::new() };
    let surroundings = Surroundings::new(&source, path.span(), options, grammar, module);
    let items = read_text(&source.text, &surroundings, errors);
    // Including the file makes it one of the crate's inputs, so that editing it rebuilds the crate.
    let location = location.to_string_lossy().into_owned();
    quote!(#items const _: &[::core::primitive::u8] = ::core::include_bytes!(#location);)
}

fn read_text(text: &str, surroundings: &Surroundings<'_>, errors: &mut Errors) -> TokenStream {
    let mut report = Report::new(surroundings.path, surroundings.span, text);
    let syntax = match surroundings.format {
        Format::Tea => tea::parse(text, &mut report),
        Format::Asdl => asdl::parse(text, &mut report),
    };
    let mut definitions = resolve::resolve(&syntax, surroundings, &mut report);
    holding::inherit_metadata(&mut definitions);
    fields::name_fields(&mut definitions, surroundings, &mut report);
    holding::box_recursion(&mut definitions);
    holding::find_plain_products(&mut definitions, surroundings.format);
    holding::derive_defaults(&mut definitions, surroundings, &mut report);
    outline::record_origins(&definitions, &mut report);
    errors.file = Some(report);
    items::write(&definitions, surroundings)
}

/// What is known besides the file's text: its path, the grammar's options, and the module's own
/// items.
struct Surroundings<'a> {
    path: &'a str,
    format: Format,
    /// The span of the path in `#[grammar(file = "..")]`.
    span: Span,
    options: &'a FileOptions,
    grammar: &'a Options,
    /// What the module itself declares or imports.
    declared: HashSet<String>,
    /// The types for which the module implements `Default`.
    with_default: HashSet<&'a str>,
}

impl<'a> Surroundings<'a> {
    fn new(
        source: &'a GrammarFile,
        span: Span,
        options: &'a FileOptions,
        grammar: &'a Options,
        module: &'a [Item],
    ) -> Self {
        let mut declared = HashSet::new();
        let mut with_default = HashSet::new();
        for item in module {
            match item {
                Item::Definition(definition) => declared.extend([text(&definition.ident)]),
                Item::Alias(alias) => declared.extend([text(&alias.ident)]),
                Item::Other(other) => {
                    declared.extend(other.names.iter().map(text));
                    let defaults =
                        other.implementation.iter().filter(|own| own.provides == ["Default"]);
                    with_default.extend(defaults.map(|own| own.target.as_str()));
                }
            }
        }
        let path = &source.path;
        let format = source.format;
        Surroundings { path, format, span, options, grammar, declared, with_default }
    }

    /// An identifier that an editor traces to the file's path in `#[grammar(..)]`, and that lints
    /// leave alone.
    fn ident(&self, name: &str) -> Ident {
        format_ident!("{name}", span = Span::call_site().located_at(self.span))
    }
}

fn escape_keyword(name: String) -> String {
    if is_keyword(&name) { name + "_" } else { name }
}
