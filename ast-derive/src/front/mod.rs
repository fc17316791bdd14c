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
    /// The same input, arranged so that the compiler evaluates its `cfg`s and calls the macro again.
    Again(TokenStream),
    /// Not a grammar at all. These tokens stand in for the output.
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
    let lowered = file::lower(&file, &options, &items, errors);
    items.splice(..0, module::items(lowered, errors));
    marks::read_all(&mut items, errors);
    Parsed::Whole(Box::new(Invocation { options, header, items }))
}

/// Reads the options and items of a grammar that has been read before, and has no `cfg` or file.
pub fn settled(arguments: TokenStream, body: TokenStream) -> (Options, Vec<Item>) {
    let errors = &mut Errors::default();
    let options = options::parse(arguments, &mut file::FileOptions::default(), errors);
    let mut items = module::items(body, errors);
    marks::read_all(&mut items, errors);
    (options, items)
}
