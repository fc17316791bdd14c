//! The metadata of `inherit(..)` and `keep(..)`, which a hook's result gets from the hook's
//! argument. In a transform, the source and the target are one grammar.

use proc_macro2::{Ident, TokenStream};

/// One name in `inherit(..)` or `keep(..)`.
#[derive(Clone)]
pub struct Handed {
    pub ident: Ident,
    pub depth: Depth,
}

impl Handed {
    pub fn all(names: Vec<Ident>, depth: Depth) -> impl Iterator<Item = Handed> {
        names.into_iter().map(move |ident| Handed { ident, depth })
    }
}

/// How far into a result the metadata is handed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Depth {
    /// `inherit(..)`
    AllNewNodes,
    /// `keep(..)`
    Top,
}

impl Depth {
    pub fn option(self) -> &'static str {
        match self {
            Depth::AllNewNodes => "inherit",
            Depth::Top => "keep",
        }
    }
}

/// A [`Handed`] name, resolved. If nodes have the metadata with different types, there is one of
/// these for each type.
pub struct Inherited {
    pub ty: TokenStream,
    pub depth: Depth,
    /// For each node of the source, the index of the metadata among its fields, if it has it.
    pub in_source: Vec<Option<usize>>,
    /// For each node of the target, the index of the metadata among its fields, if it has it.
    pub in_target: Vec<Option<usize>>,
    /// For each node of the source, whether it or a node under it has the metadata.
    pub is_read: Vec<bool>,
    /// For each node of the target, whether it has the metadata or leads to nodes that get it.
    pub is_filled: Vec<bool>,
}
