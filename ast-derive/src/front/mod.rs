//! Reads the tokens of `#[grammar]` into an [`Invocation`].

mod arguments;
pub mod derive;
mod file;
pub mod in_place;
mod module;
pub mod nesting;
mod options;

use proc_macro2::TokenStream;

use self::module::{cfg, marks};
use crate::errors::Errors;
use crate::fragments::open_all;
use crate::syntax::{Invocation, Item, Options};

pub enum Parsed {
    Whole(Box<Invocation>),
    /// The input has `cfg`s. These tokens make the compiler evaluate them and call the macro again.
    Again(TokenStream),
    /// The input is not an inline module. These tokens stand in for the output.
    Refused(TokenStream),
}

pub fn grammar(arguments: TokenStream, input: TokenStream, errors: &mut Errors) -> Parsed {
    let mut file = file::FileOptions::default();
    let mut options = options::parse(open_all(arguments.clone()), &mut file, errors);
    file.vouch_for_types(&mut options);
    let Some((mut header, body)) = errors.keep(module::header(input.clone())) else {
        return Parsed::Refused(input);
    };
    let mut items = module::items(body, errors);
    if let Err(questions) = cfg::apply(&mut header, &mut items, errors) {
        return Parsed::Again(cfg::ask(&options.runtime, &arguments, &questions, &input));
    }
    let from_file = file::read(&file, &options, &items, errors);
    items.splice(..0, module::items(from_file, errors));
    marks::read_all(&mut items, errors);
    Parsed::Whole(Box::new(Invocation { options, header, items }))
}

/// Parses a grammar a second time, as when `travel` brings it to another macro. Its `cfg`s and its
/// file are already resolved, and its mistakes already reported.
pub fn settled(arguments: TokenStream, body: TokenStream) -> (Options, Vec<Item>) {
    let errors = &mut Errors::default();
    let options = options::parse(arguments, &mut file::FileOptions::default(), errors);
    let mut items = module::items(body, errors);
    marks::read_all(&mut items, errors);
    (options, items)
}
