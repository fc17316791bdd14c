//! A `#[grammar(in_place)]` module, and a type with `#[derive(Node)]`, as they were written.

use proc_macro2::{Ident, TokenStream};
use syn::{Generics, Type};

use super::{Definition, Invocation};
use crate::model::Offer;

pub struct InPlace {
    pub invocation: Invocation,
    pub listed: Vec<Listed>,
    pub values: Vec<Type>,
    /// The word `in_place`.
    pub anchor: Ident,
}

/// An import or an alias with `#[ast(node)]`.
pub struct Listed {
    pub ident: Ident,
    pub generics: Generics,
}

pub struct Derive {
    /// The path of the grammar's module, and what that told the derive.
    pub grammar: TokenStream,
    pub offer: Offer,
    pub definition: Definition,
    pub is_wrapper: bool,
    pub renames: Vec<Rename>,
}

/// An entry of `#[ast(parameters(own = shared))]`. Each side is a lifetime or a name.
pub struct Rename {
    pub own: TokenStream,
    pub shared: TokenStream,
}
