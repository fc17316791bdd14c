//! Collects every mistake of one run.

pub mod file;

use std::fmt::Display;

use proc_macro2::{Ident, TokenStream};
use quote::ToTokens;

use self::file::{Key, Report, Word};
use crate::tokens::text;

#[derive(Default)]
pub struct Errors {
    at_tokens: Vec<syn::Error>,
    /// The mistakes in the grammar's `.tea` or `.asdl` file, if it has one.
    pub file: Option<Report>,
}

impl Errors {
    pub fn at(&mut self, tokens: impl ToTokens, message: impl Display) {
        self.push(syn::Error::new_spanned(tokens, message));
    }

    /// Reports an error at the name of a type. If the type comes from the grammar's file, the error
    /// shows that line.
    pub fn at_type(&mut self, name: &Ident, message: impl Display) {
        if !self.add_to_file(&(text(name), None), &message) {
            self.at(name, message);
        }
    }

    /// Reports an error at `name`, which is a member or a metadata field of `owner`. If the file
    /// has no such part, it acts like [`Errors::at_type`].
    pub fn at_part(&mut self, owner: &Ident, name: &Ident, message: impl Display) {
        if !self.add_to_file(&(text(owner), Some(text(name))), &message) {
            self.at_type(name, message);
        }
    }

    /// Whether the type comes from the grammar's file, where advice has to be in the file's terms.
    pub fn is_in_file(&self, name: &Ident) -> bool {
        self.file.as_ref().is_some_and(|file| file.origin(&(text(name), None)).is_some())
    }

    fn add_to_file(&mut self, key: &Key, message: impl Display) -> bool {
        let Some(file) = &mut self.file else { return false };
        let Some((at, text)) = file.origin(key) else { return false };
        file.add(Word { text: &text, at }, &message.to_string());
        true
    }

    pub fn push(&mut self, error: syn::Error) {
        self.at_tokens.push(error);
    }

    /// The value of `result`. An error is recorded, and gives `None`.
    pub fn keep<T>(&mut self, result: syn::Result<T>) -> Option<T> {
        result.map_err(|error| self.push(error)).ok()
    }

    pub fn is_empty(&self) -> bool {
        self.at_tokens.is_empty() && !self.file.as_ref().is_some_and(Report::has_mistakes_in_file)
    }

    pub fn into_compile_errors(self) -> impl Iterator<Item = TokenStream> {
        let in_file = self.file.into_iter().flat_map(Report::finish);
        self.at_tokens.into_iter().chain(in_file).map(syn::Error::into_compile_error)
    }
}

/// The candidate that `written` is most likely a misspelling of.
pub fn nearest<'a>(
    written: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let written = written.to_lowercase();
    let allowed = (written.len() / 3).max(1);
    candidates
        .into_iter()
        .filter(|candidate| candidate.len().abs_diff(written.len()) <= allowed)
        .map(|candidate| (strsim::osa_distance(&written, &candidate.to_lowercase()), candidate))
        .filter(|(distance, _)| *distance <= allowed)
        .min()
        .map(|(_, candidate)| candidate)
}

/// A message such as "unknown option `mta`; did you mean `meta`?". With no likely spelling, it
/// lists all that are `known`.
pub fn unknown(what: &str, written: &str, known: &[&str]) -> String {
    match nearest(written, known.iter().copied()) {
        Some(near) => format!("unknown {what} `{written}`; did you mean `{near}`?"),
        None => format!("unknown {what} `{written}`; write one of `{}`", known.join("`, `")),
    }
}
