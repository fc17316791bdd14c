//! What a grammar declares to the runtime's rules for types, by which every walk starts.

use proc_macro2::{Ident, TokenStream};

use super::SlotId;

pub struct Roots {
    /// A module's wrappers. In place, each wrapper's derive declares it.
    pub wrappers: Vec<RootWrapper>,
    /// In place, the entries of `values(..)`. In a module, the values that stand beside a node in a tuple.
    pub values: Vec<ListedValue>,
}

/// One use of a wrapper, such as `Spanned<Expr>`.
pub struct RootWrapper {
    pub slot: SlotId,
    /// The slot that walks this type with the hooks inside it, if it has any.
    pub hooked: Option<SlotId>,
}

impl RootWrapper {
    /// The slot that a walk follows.
    pub fn walked(&self) -> SlotId {
        self.hooked.unwrap_or(self.slot)
    }
}

/// A value that is not std's.
pub struct ListedValue {
    /// The type, in which each `_` has become one of `wildcards`, and each elided lifetime one of
    /// `lifetimes`.
    pub ty: TokenStream,
    pub wildcards: Vec<Ident>,
    pub lifetimes: Vec<syn::Lifetime>,
}
